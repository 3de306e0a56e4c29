#include "IdableWorld.h"

#include "Engine/World.h"
#include "IdableComponent.h"
#include "IdableLog.h"
#include "IdableSettings.h"
#include "Misc/Paths.h"

#include <Idable/Catalog.h>
#include <Idable/Save.h>

namespace Idable::Detail
{
namespace
{
EIdRole RoleIn(const UIdableSubsystem& Subsystem)
{
	return Subsystem.GetWorld()->GetNetMode() == NM_Client ? EIdRole::Replica : EIdRole::Authority;
}

FIdContentSettings ContentIn(const UIdableSettings& Settings)
{
	FIdContentSettings Content;
	for (const FString& Package : Settings.Packages)
	{
		Content.Packages.push_back(ToUtf8(Package));
	}
	for (const FIdableTableFile& Table : Settings.Tables)
	{
		Content.Tables.push_back(
			{ToUtf8(Table.Name), ToUtf8(FPaths::ConvertRelativePathToFull(FPaths::ProjectContentDir(), Table.File))});
	}
	return Content;
}

void LogIfFailed(const TIdResult<>& Result)
{
	if (!Result)
	{
		LogToUnreal(EIdLogLevel::Error, Result.Error().Message);
	}
}
} // namespace

std::vector<FIdTypeName> TypesIn(const FClassInfo& Info)
{
	std::vector<FIdTypeName> Types;
	for (const FCppType Type : Info.IdTypes)
	{
		Types.push_back(FIdTypeName::Of(Type));
	}
	return Types;
}

FUnrealWorld::FUnrealWorld(UIdableSubsystem& InOwner)
	: Owner(InOwner),
	  Ids(FIdSettings{RoleIn(InOwner),
		  static_cast<uint32>(FMath::Clamp(GetDefault<UIdableSettings>()->RememberedDeletions, 0, 1000000)),
		  LogToUnreal})
{
	const UIdableSettings& Settings = *GetDefault<UIdableSettings>();
	for (const FIdableRedirect& Rename : Settings.Redirects)
	{
		LogIfFailed(Ids.Catalog().AddRedirect({static_cast<EIdRedirect>(Rename.Kind), ToUtf8(Rename.OldName),
			ToUtf8(Rename.NewName), ToUtf8(Rename.Scope)}));
	}
	FIdableClasses Declarations(*this);
	FIdableClasses::OnRegister().Broadcast(Declarations);

	LogIfFailed(AddCoreCommands(Commands, Ids));
	LogIfFailed(AddSaveCommands(Commands, Ids));
	const TIdResult<FIdContent> Loaded = FIdContent::Load(Ids, ContentIn(Settings));
	LogIfFailed(Loaded ? Content.emplace(*Loaded).AddCommands(Commands) : Loaded.Error());
}

void FUnrealWorld::FollowNetMode()
{
	if (const EIdRole Role = RoleIn(Owner); Role != Ids.Role())
	{
		const auto IsSync = [](EIdGroup Group) { return IsReplicatedGroup(Group) && !IsPlacedGroup(Group); };
		BeginEpoch(Ids, GroupsWhere(IsSync), Role, {"a change of net mode"});
	}
}

void FUnrealWorld::RunWaitingWork()
{
	while (!Waiting.empty()) // Blueprint can add to it, and can come here again
	{
		UIdableComponent* const Component = Waiting.front().Get();
		Waiting.pop_front();
		if (Component)
		{
			Component->RunWaitingWork();
		}
	}
	if (std::exchange(bResetWaits, false))
	{
		Owner.OnReset.Broadcast();
	}
}

const FActorClass* FUnrealWorld::FindClass(const AActor& Actor) const
{
	for (const UClass* Class = Actor.GetClass(); Class; Class = Class->GetSuperClass())
	{
		if (const auto Found = Classes.find(Class); Found != Classes.end())
		{
			return &Found->second;
		}
	}
	return nullptr;
}

UIdableComponent* FUnrealWorld::ComponentOf(const FIdObject* Object) const
{
	const auto Found = Components.find(Object);
	return Found == Components.end() ? nullptr : Found->second.Get(true); // also while its actor is being destroyed
}

void FUnrealWorld::FWatcher::OnAdded(FIdObject& Object)
{
	if (UIdableComponent* const Component = World.ComponentOf(&Object))
	{
		Component->Publish();
		World.Waiting.emplace_back(Component);
	}
}

void FUnrealWorld::FWatcher::OnDeleting(FAnyId FirstId)
{
	if (UIdableComponent* const Component = World.ComponentOf(World.Ids.Find(FirstId)))
	{
		Component->OnDeleting.Broadcast();
	}
}

void FUnrealWorld::FWatcher::OnEnded(const FEnding& Ending)
{
	UIdableComponent* const Component = World.ComponentOf(Ending.Object);
	if (Component && !Ending.bUnloaded)
	{
		// No save holds an actor with temporary ids, such as the player's pawn, so an epoch lets it stay.
		const EIdGroup Group = Ending.Ids.front().Group();
		const bool bStays = !IsSavedGroup(Group) && IsBeingReplaced(World.Ids, Group) && !IsSpawned(*Component->Object);
		Component->NoteEnd(bStays);
		World.Waiting.emplace_back(Component);
	}
}
} // namespace Idable::Detail

FIdableClasses::FRegistration& FIdableClasses::OnRegister()
{
	static FRegistration Registration;
	return Registration;
}

Idable::FIdSubsystem& FIdableClasses::Ids() const
{
	return World.Ids;
}

void FIdableClasses::Add(const UClass* Class, Idable::Detail::FActorClass Thunks) const
{
	World.Classes[Class] = Thunks;
}

AActor* FIdableClasses::Spawn(UClass* Class) const
{
	AActor* const Actor = World.Owner.GetWorld()->SpawnActorDeferred<AActor>(
		Class, FTransform::Identity, nullptr, nullptr, ESpawnActorCollisionHandlingMethod::AlwaysSpawn);
	if (Actor)
	{
		const AActor* const Outer = std::exchange(World.Awaited, Actor);
		Actor->FinishSpawning(FTransform::Identity);
		World.Awaited = Outer;
	}
	return IsValid(Actor) ? Actor : nullptr;
}

void FIdableClasses::DestroyActor(AActor& Actor)
{
	if (IsValid(&Actor) && UIdableSubsystem::Get(&Actor)) // a world that is ending destroys its own
	{
		Actor.Destroy();
	}
}
