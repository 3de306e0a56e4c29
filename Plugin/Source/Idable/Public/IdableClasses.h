#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "IdableTypes.h"

namespace Idable::Detail
{
class FUnrealWorld;

/** What Unreal's reflection cannot tell of a C++ actor class, since it does not see the mixins. */
struct FActorClass
{
	FIdObject& (*ObjectOf)(AActor& Actor) = nullptr;
	std::vector<FIdTypeName> (*TypesOf)(AActor& Actor) = nullptr;
	TIdResult<> (*Register)(FIdSubsystem& Ids, AActor& Actor, std::optional<EIdGroup> Group) = nullptr;
	TIdResult<> (*Adopt)(FIdSubsystem& Ids, AActor& Actor, std::span<const FAnyId> Given) = nullptr;
};

IDABLE_API std::vector<FIdTypeName> TypesIn(const FClassInfo& Info);
} // namespace Idable::Detail

/** Where a game declares its types and classes, for one world. */
class IDABLE_API FIdableClasses
{
public:
	DECLARE_MULTICAST_DELEGATE_OneParam(FRegistration, FIdableClasses&);

	/** Fires for each game world as it starts. Bind to it in StartupModule. */
	static FRegistration& OnRegister();

	explicit FIdableClasses(Idable::Detail::FUnrealWorld& InWorld) : World(InWorld) {}

	/** For RegisterType, and for RegisterClass of what is not an actor. */
	Idable::FIdSubsystem& Ids() const;

	/** RegisterClass for an actor that inherits TIdObject. It also serves the subclasses that are not registered. */
	template <class TActor>
	Idable::TIdDeclaration<TActor, true> RegisterActor()
	{
		using namespace Idable;
		Add(TActor::StaticClass(),
			{[](AActor& Actor) -> FIdObject& { return static_cast<TActor&>(Actor); },
				[](AActor& Actor) { return Detail::TypesIn(Detail::BestClassInfo(static_cast<TActor&>(Actor))); },
				[](FIdSubsystem& In, AActor& Actor, std::optional<EIdGroup> Group)
				{ return In.Register(static_cast<TActor&>(Actor), Group); },
				[](FIdSubsystem& In, AActor& Actor, std::span<const FAnyId> Given)
				{ return In.Adopt(static_cast<TActor&>(Actor), Given); }});
		return Ids().RegisterClass<TActor>().Factory(
			[Self = *this] { return static_cast<TActor*>(Self.Spawn(TActor::StaticClass())); }, DestroyActor);
	}

private:
	void Add(const UClass* Class, Idable::Detail::FActorClass Thunks) const;
	AActor* Spawn(UClass* Class) const;
	static void DestroyActor(AActor& Actor);

	Idable::Detail::FUnrealWorld& World;
};
