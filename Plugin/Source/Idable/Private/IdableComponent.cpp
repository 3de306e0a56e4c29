// An actor's life in a game world. IdableComponentIds.cpp says where its ids come from.

#include "IdableComponent.h"

#include "Engine/World.h"
#include "IdableLog.h"
#include "IdableWorld.h"
#include "Net/UnrealNetwork.h"

#include <Idable/Reflection.h>

UIdableComponent::UIdableComponent()
{
	SetIsReplicatedByDefault(true);
}

void UIdableComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UIdableComponent, Identity);
}

FIdableId UIdableComponent::GetId(FName Type) const
{
	for (const FIdableId& Id : GetIds())
	{
		if (Type.IsNone() || Id.Type == Type)
		{
			return Id;
		}
	}
	return {};
}

TArray<FIdableId> UIdableComponent::GetIds() const
{
	TArray<FIdableId> Named;
	for (const Idable::FAnyId Id : Object ? Idable::IdsOf(*Object) : std::vector<Idable::FAnyId>())
	{
		Named.Add(FIdableId::From(*Idable::SubsystemOf(*Object), Id));
	}
	return Named;
}

void UIdableComponent::OnRegister()
{
	Super::OnRegister();
	PickPlacedIndex();
	const UIdableSubsystem* const Subsystem = UIdableSubsystem::Get(this);
	if (Object && Subsystem && Subsystem->State != Joined.lock()) // seamless travel has moved it to another world
	{
		DropIdsQuietly({"seamless travel"});
		Leave();
		Identity.Reset();
		Join();
	}
}

void UIdableComponent::BeginPlay()
{
	Join();
	Super::BeginPlay();
}

void UIdableComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	Super::EndPlay(EndPlayReason);
	if (Object && Object->IsRegistered())
	{
		const bool bStreamedOut =
			EndPlayReason == EEndPlayReason::RemovedFromWorld && Idable::SubsystemOf(*Object)->Unload(*Object);
		if (!bStreamedOut)
		{
			Object->Delete(
				{EndPlayReason == EEndPlayReason::Destroyed ? "its actor's destruction" : "the end of play"});
		}
	}
	Leave();
}

void UIdableComponent::Join()
{
	using namespace Idable;
	const UIdableSubsystem* const Subsystem = UIdableSubsystem::Get(this);
	if (!Subsystem)
	{
		return;
	}
	Detail::FUnrealWorld& World = *Subsystem->State;
	World.FollowNetMode();
	Native = World.FindClass(*GetOwner());
	if (!Native && IdTypes.IsEmpty())
	{
		return Report(FIdError{EIdError::NotFound,
			"It has no id types. List them in its component, or pass its C++ class to RegisterActor."});
	}
	if (!Native && !StandIn)
	{
		std::vector<FIdTypeName> Types;
		for (const FString& Type : IdTypes)
		{
			Types.emplace_back(ToUtf8(Type));
		}
		StandIn = std::make_unique<FRuntimeIdObject>(ToUtf8(GetOwner()->GetClass()->GetName()), std::move(Types));
	}
	FIdObject& Own = Native ? Native->ObjectOf(*GetOwner()) : *StandIn;
	if (World.ComponentOf(&Own))
	{
		return Report(FIdError{EIdError::AlreadyRegistered, "It has two Idable components. Remove one."});
	}
	Object = &Own;
	Joined = Subsystem->State;
	World.Components[Object] = this;
	if (Object->IsRegistered()) // spawned before the world began to play
	{
		Publish();
	}
	else if (World.Awaited != GetOwner())
	{
		TakeIds();
	}
	RunWaitingWork();
}

void UIdableComponent::Leave()
{
	if (const auto World = std::exchange(Joined, {}).lock())
	{
		World->Components.erase(Object);
	}
	Object = nullptr;
	Work = EWork::None;
}

void UIdableComponent::DropIdsQuietly(Idable::FIdSite Site)
{
	if (const auto World = Joined.lock(); World && Object->IsRegistered())
	{
		Idable::FIdObject* const Own = Object;
		World->Components.erase(Own);
		Own->Delete(Site);
		if (Object) // unless a slot has destroyed the actor
		{
			World->Components[Own] = this;
		}
	}
}

void UIdableComponent::Publish()
{
	Work = EWork::Announce;
	if (!IsServersCopy())
	{
		Identity = GetIds();
	}
}

void UIdableComponent::NoteEnd(bool bRenew)
{
	Work = bRenew ? EWork::Renew : EWork::Destroy;
	if (!IsServersCopy())
	{
		Identity.Reset();
	}
}

void UIdableComponent::RunWaitingWork()
{
	switch (std::exchange(Work, EWork::None))
	{
	case EWork::Announce: OnIdsRegistered.Broadcast(); break;
	case EWork::Renew: TakeIds(); break;
	case EWork::Destroy: GetOwner()->Destroy(); break;
	case EWork::None: break;
	}
}

void UIdableComponent::Report(const Idable::TIdResult<>& Result) const
{
	if (!Result)
	{
		UE_LOG(LogIdable, Error, TEXT("%s: %s"), *GetOwner()->GetPathName(), *Idable::FromUtf8(Result.Error().Message));
	}
}
