// How an object loses its ids for good: it is marked, its Deleting slots run, the links to it act, its ids are stripped
// from it, and then they end, which takes them out of the registries, records their death and fires OnDeleted.

#include "Support/Cache.h"
#include "World.h"

namespace Idable::Detail
{
namespace
{
/** Deeper deletions wait for the outermost one, so that no chain of them overflows the stack. */
constexpr int MaxDeletionDepth = 64;

void PrefetchRegistryEntries(const FIdObject& Object)
{
	const FClassState& Class = StateOf(ClassOf(Object));
	for (std::size_t Position = 0; Position < Class.TypeStates.size(); ++Position)
	{
		Class.TypeStates[Position]->Registry.Prefetch(IdAt(Object, Position).Raw());
	}
}

/** Each step's reads depend on the step before, so a loop of its own lets those of all objects overlap. */
void PrefetchForDeletion(FWorld& World, std::span<const FAnyId> Ids)
{
	for (const FAnyId Id : Ids)
	{
		if (const FTypeState* const Type = World.Schema().FindType(Id.Type()))
		{
			FetchIntoCache(Type->Registry.Find(Id.Raw()));
		}
	}
	for (const FAnyId Id : Ids)
	{
		if (const FIdObject* const Object = World.Subsystem().Find(Id))
		{
			PrefetchRegistryEntries(*Object);
		}
	}
}
} // namespace

void FLifecycle::Delete(FIdObject& Object, FIdSite Site, const FLinkCause& Cause)
{
	FObjectState& State = FAccess::State(Object);
	IDABLE_ASSERT(State.Life == ELife::Live);
	State.Life = ELife::Deleting;
	AdvanceClock();
	RunOrQueueDeletion(&Object, IdAt(Object), Site, Cause);
}

bool FLifecycle::Delete(FAnyId Id, FIdSite Site, const FLinkCause& Cause)
{
	if (FIdObject* const Object = World.Subsystem().Find(Id))
	{
		return Object->Delete(Site);
	}
	if (!World.Kept().Find(Id))
	{
		return false;
	}
	RunOrQueueDeletion(nullptr, Id, Site, Cause);
	return true;
}

std::size_t FLifecycle::DeleteEach(std::span<const FAnyId> Ids, FIdSite Site)
{
	PrefetchForDeletion(World, Ids);
	std::size_t Deleted = 0;
	for (const FAnyId Id : Ids)
	{
		if (Delete(Id, Site))
		{
			++Deleted;
		}
	}
	return Deleted;
}

/** Marked is null for an unloaded object. */
IDABLE_INLINE inline void FLifecycle::RunOrQueueDeletion(
	FIdObject* Marked, FAnyId Id, FIdSite Site, const FLinkCause& Cause)
{
	if (DeletionDepth == MaxDeletionDepth) [[unlikely]]
	{
		QueuedDeletions.push_back({Id, Site, Cause});
		return;
	}
	const FBusyScope Busy(World.Events());
	const FRestoringScope NotComingBack(World.Events(), {});
	++DeletionDepth;
	if (Marked)
	{
		RunDeletion(*Marked, Site, Cause);
	}
	else
	{
		RunQueuedDeletion(Id, Site, Cause);
	}
	if (DeletionDepth == 1 && HasQueuedDeletions()) [[unlikely]]
	{
		RunAllQueuedDeletions();
	}
	--DeletionDepth;
}

IDABLE_COLD void FLifecycle::RunAllQueuedDeletions()
{
	for (std::size_t At = 0; At < QueuedDeletions.size(); ++At) // NOLINT(modernize-loop-convert): it grows.
	{
		const FQueuedDeletion Next = QueuedDeletions[At];
		RunQueuedDeletion(Next.Id, Next.Site, Next.Cause);
	}
	QueuedDeletions.clear();
}

/** The id is a marked object's or an unloaded one's, unless that has ended in some other way while it waited. */
void FLifecycle::RunQueuedDeletion(FAnyId Id, FIdSite Site, const FLinkCause& Cause)
{
	if (FIdObject* const Marked = Find(Id, ELife::Deleting))
	{
		RunDeletion(*Marked, Site, Cause);
	}
	else if (World.Kept().Find(Id))
	{
		const FKeptObject Record = World.Kept().Take(Id);
		World.OutOfSight().StopWithholding(Record.Ids);
		World.OutOfSight().ReleaseAt(Record.Ids, ELife::Deleted);
		EndIds({Record.Ids, Record.Class, Site}, ETiming::Now, Cause);
		World.Links().Act(Record.Ids, Site);
	}
}

IDABLE_FLATTEN void FLifecycle::RunDeletion(FIdObject& Marked, FIdSite Site, const FLinkCause& Cause)
{
	PrefetchRegistryEntries(Marked); // They arrive while the slots run.
	const FObjectIds Ids(Marked);
	const FIdTypeName ClassName = ClassOf(Marked).Name;
	const FFollowedObject Subject(*this, Marked, Ids.First(), ELife::Deleting);
	World.Events().AnnounceDeleting(Marked, Ids.All());
	if (World.Links().HasTables()) [[unlikely]]
	{
		World.Links().Act(Ids.All(), Site);
	}
	if (World.Epochs().IsEmptyingGroups() && Subject.Find()) [[unlikely]]
	{
		World.Epochs().NullLeaversReferences(*Subject.Find());
	}
	World.Events().AnnounceLastMoment(Ids.First());
	if (FIdObject* const Object = Subject.Find())
	{
		StripIds(*Object, ELife::Deleted);
		EndIds({Ids.All(), ClassName, Site, Object}, ETiming::Now, Cause);
	}
}

void FLifecycle::DeleteSilently(FIdObject& Object, FIdSite Site)
{
	if (IsOutOfSight(Object)) [[unlikely]]
	{
		FOutOfSight::Release(Object);
		return;
	}
	const FObjectIds Ids(Object);
	const FIdTypeName ClassName = ClassOf(Object).Name;
	StripIds(Object, ELife::Deleted);
	EndIds({Ids.All(), ClassName, Site, &Object}, ETiming::NextTick);
	World.Links().ActLater(Ids.All(), Site);
}

void FLifecycle::EndDeletedElsewhere(FAnyId Id)
{
	// Any server can have deleted it, even this one while it knew the object under another id.
	constexpr FIdSite Site{"the store, on news of an earlier deletion"};
	const std::span<const FAnyId> Ended(&Id, 1);
	const FBusyScope Busy(World.Events());
	const FRestoringScope NotComingBack(World.Events(), {});
	World.Elsewhere().Remove(Ended);
	EndIds({.Ids = Ended, .Site = Site, .bElsewhere = true}, ETiming::Now);
	World.Links().Act(Ended, Site);
}

/** Makes the object forget its ids. A spawned object gets none again, so it counts as deleted and is buried. */
void FLifecycle::StripIds(FIdObject& Object, ELife NextLife)
{
	IDABLE_ASSERT(Object.IsRegistered());
	FObjectState& State = FAccess::State(Object);
	const FClassState& Class = StateOf(*State.Class);
	if (State.bHasLinks) [[unlikely]]
	{
		FLinkIndex::Unbind(Object);
	}
	if (Class.Copies) [[unlikely]]
	{
		Class.Copies->LoseSightOf(Object);
	}
	for (std::size_t Position = 0, Count = Class.Types.size(); Position < Count; ++Position)
	{
		FAccess::Fill(Object, Class.Offsets[Position], 0);
	}
	if (State.Signal)
	{
		World.Events().DropSignalLater(std::exchange(State.Signal, nullptr));
	}
	State.Class = nullptr;
	State.Since = AdvanceClock() & FObjectState::MaxClock;
	State.Life = State.Owner ? ELife::Deleted : NextLife;
	State.bHasExtras = 0;
	State.bCameBack = 0;
	if (State.Owner)
	{
		World.Owned().Bury(Object);
	}
}

/** The last step of every deletion and every unloading. */
void FLifecycle::EndIds(const FEnding& Ending, ETiming Timing, const FLinkCause& Cause)
{
	World.Events().SignalEnding(Ending);
	if (!Ending.bUnloaded)
	{
		RecordDeaths(Ending, Cause);
	}
	World.Events().AnnounceEnded(Ending, Timing);
}

IDABLE_FLATTEN void FLifecycle::LeaveRegistries(std::span<const FAnyId> Ids)
{
	for (const FAnyId& Id : Ids)
	{
		World.Schema().KnownType(Id.Type()).Registry.Remove(Id.Raw());
	}
}

inline void FLifecycle::RecordDeaths(const FEnding& Ending, const FLinkCause& Cause)
{
	World.Deletions().Add(Ending.Ids, Ending.Class, FrameCount, Ending.Site, Cause);
	for (const FAnyId& Id : Ending.Ids)
	{
		World.Allocator().NoteDeath(World.Schema().KnownType(Id.Type()), TId<void>(Id.Raw()));
	}
	if (!World.Aliases().IsEmpty()) [[unlikely]]
	{
		World.Aliases().Release(Ending.Ids.front());
	}
	if (World.Kept().HasAnyExtras()) [[unlikely]]
	{
		for (const FAnyId Retired : World.Kept().TakeExtras(Ending.Ids.front()).Ids)
		{
			World.Allocator().AddTombstone(Retired);
		}
	}
}

std::vector<FAnyId> FLifecycle::IdsBeingDeleted() const
{
	std::vector<FAnyId> Dying;
	if (!IsDeleting())
	{
		return Dying;
	}
	for (const auto& Type : World.Schema().Types())
	{
		Type->Registry.ForEach(
			[&](FRawId Raw, FIdSlot* const* Entry)
			{
				if (FAccess::Object(*Entry)->IsDeleted())
				{
					const FAnyId Id = Dying.emplace_back(Type->Name, Raw);
					if (const FExtras* const Extras = World.Kept().FindExtras(Id))
					{
						Dying.insert(Dying.end(), Extras->Ids.begin(), Extras->Ids.end());
					}
				}
				return true;
			});
	}
	return Dying;
}

void EndInDestructor(FIdObject& Object) noexcept
{
	FWorld::Of(Object).Life().DeleteSilently(Object, {"its destructor"});
}
} // namespace Idable::Detail

namespace Idable
{
bool FIdObject::Delete(FIdSite Site)
{
	if (IdableState.Life != Detail::ELife::Live)
	{
		return false;
	}
	Detail::FWorld::Of(*this).Life().Delete(*this, Site);
	return true;
}
} // namespace Idable
