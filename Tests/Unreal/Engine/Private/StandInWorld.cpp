#include "StandInWorld.h"

#include <utility>

static std::vector<std::unique_ptr<UClass>>& KnownClasses()
{
	static std::vector<std::unique_ptr<UClass>> Classes;
	return Classes;
}

static std::vector<std::unique_ptr<UObject>> LiveObjects;
static UEngine TheEngine;
UEngine* GEngine = &TheEngine;

UClass* UClass::Declare(const FString& CppName, UClass* Parent, std::function<UObject*()> Construct)
{
	auto& Classes = KnownClasses();
	const auto Found =
		std::find_if(Classes.begin(), Classes.end(), [&](const auto& Each) { return Each->CppName == CppName; });
	return Found != Classes.end()
		? Found->get()
		: Classes.emplace_back(std::make_unique<UClass>(UClass{CppName, Parent, std::move(Construct)})).get();
}

const std::vector<std::unique_ptr<UClass>>& UClass::All()
{
	return KnownClasses();
}

UObject* UClass::MakeObject(UObject* Outer)
{
	static int32 Made = 0;
	UObject* const Object = Construct();
	LiveObjects.emplace_back(Object);
	Object->OwnClass = this;
	Object->OwnOuter = Outer;
	Object->OwnPath = GetName() + TEXT("_") + FString::FromInt(++Made);
	return Object;
}

UObject* UClass::GetDefaultObject()
{
	Default = Default ? Default : MakeObject(nullptr);
	Default->OwnFlags = RF_ClassDefaultObject;
	return Default;
}

bool UObject::Replicates(const FString& Property) const
{
	TArray<FLifetimeProperty> Listed;
	GetLifetimeReplicatedProps(Listed);
	return std::find(Listed.begin(), Listed.end(), Property) != Listed.end();
}

void CollectGarbage()
{
	for (const auto& Object : LiveObjects)
	{
		for (const UObject* Outer = Object->GetOuter(); Outer; Outer = Outer->GetOuter())
		{
			Object->bGarbage |= Outer->bGarbage;
		}
	}
	std::erase_if(LiveObjects, [](const auto& Object) { return Object->bGarbage; });
}

AActor* UActorComponent::GetOwner() const
{
	return static_cast<AActor*>(GetOuter());
}

void UActorComponent::RegisterComponent()
{
	if (std::vector<UActorComponent*>& Parts = GetOwner()->Parts;
		std::find(Parts.begin(), Parts.end(), this) == Parts.end())
	{
		Parts.push_back(this);
	}
	OnRegister();
}

ENetMode AActor::GetNetMode() const
{
	return GetWorld()->GetNetMode();
}

void AActor::FinishSpawning(const FTransform&)
{
	std::for_each(Parts.begin(), Parts.end(), std::mem_fn(&UActorComponent::RegisterComponent));
	if (GetWorld()->bBegunPlay)
	{
		DispatchBeginPlay();
	}
}

void AActor::DispatchBeginPlay()
{
	if (!std::exchange(bPlaying, true))
	{
		bBeginning = true;
		std::for_each(Parts.begin(), Parts.end(), std::mem_fn(&UActorComponent::BeginPlay));
		bBeginning = false;
		std::exchange(bDoomed, false) && Destroy();
	}
}

void AActor::RouteEndPlay(EEndPlayReason::Type Reason)
{
	for (UActorComponent* Part : std::exchange(bPlaying, false) ? Parts : std::vector<UActorComponent*>())
	{
		Part->EndPlay(Reason);
	}
}

bool AActor::Destroy()
{
	if (!bFromServer && !std::exchange(bDoomed, true) && !bBeginning)
	{
		RouteEndPlay(EEndPlayReason::Destroyed);
		bGarbage = true;
	}
	return !bFromServer;
}

void AActor::TakeProperties(const AActor& From, ECopyWay Way)
{
	CopyProperties(From, Way);
	for (std::size_t At = 0; At < Parts.size(); ++At)
	{
		if (Way != ECopyWay::Network || From.Parts[At]->bSent)
		{
			Parts[At]->CopyProperties(*From.Parts[At], Way);
			Way == ECopyWay::Network ? Parts[At]->CallRepNotifies() : void();
		}
	}
}

UWorld* UWorld::CreateWorld(EWorldType::Type InType, bool)
{
	auto* const World = NewObject<UWorld>(nullptr);
	World->WorldType = InType;
	for (std::size_t At = 0; At < UClass::All().size(); ++At) // NOLINT(modernize-loop-convert): it can grow
	{
		UClass& Class = *UClass::All()[At];
		if (Class.IsChildOf(UTickableWorldSubsystem::StaticClass()) &&
			static_cast<UTickableWorldSubsystem*>(Class.GetDefaultObject())->DoesSupportWorldType(InType))
		{
			FSubsystemCollectionBase Collection;
			World->Subsystems.emplace_back(static_cast<UTickableWorldSubsystem*>(Class.MakeObject(World)))
				->Initialize(Collection);
		}
	}
	return World;
}

void UWorld::BeginPlay()
{
	std::for_each(Subsystems.begin(), Subsystems.end(), [this](auto* Each) { Each->OnWorldBeginPlay(*this); });
	bBegunPlay = true;
	for (const TWeakObjectPtr<AActor>& Actor : std::vector(Actors))
	{
		Actor.Get() ? Actor.Get()->DispatchBeginPlay() : void();
	}
}

void UWorld::Tick()
{
	std::for_each(Subsystems.begin(), Subsystems.end(), [](auto* Each) { Each->Tick(0); });
}

void UWorld::EndPlay(EEndPlayReason::Type Reason)
{
	for (const TWeakObjectPtr<AActor>& Actor : std::vector(Actors))
	{
		Actor.Get() && Actor.Get()->GetWorld() == this ? Actor.Get()->RouteEndPlay(Reason) : void();
	}
}

void UWorld::DestroyWorld(bool)
{
	std::for_each(Subsystems.begin(), Subsystems.end(), std::mem_fn(&UTickableWorldSubsystem::Deinitialize));
	Subsystems.clear();
	bGarbage = true;
}
