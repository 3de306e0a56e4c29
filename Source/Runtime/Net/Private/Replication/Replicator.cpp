#include "Replication/Replicator.h"

#include <Idable/Reflection.h>
#include <Idable/Why.h>

namespace Idable::Detail
{
namespace
{
/** The fields that a change to this property of the object touches. */
std::uint64_t BitsOfChange(const FWireClass& Class, const FIdObject& Object, std::size_t Property)
{
	// A factory's subclass numbers its properties differently, so a change to one counts as a change to all.
	if (Property == FObserver::AnyProperty || &ClassOf(Object) != Class.Class)
	{
		return Class.AllBits();
	}
	return Property < Class.Bits.size() ? Class.Bits[Property] : 0;
}

bool WantsAll(const FTracked&)
{
	return true;
}

bool WantsNone(const FTracked&)
{
	return false;
}
} // namespace

std::unique_ptr<FFeed> FReplicator::AddFeed(FLink& Link)
{
	if (!HasFeeds())
	{
		ForgetAllObjects(); // Nothing has been noted since the last client left.
	}
	auto Feed = std::make_unique<FFeed>(Context, Manifest, Link, Journal.MessagesSent());
	Visibility.AddViewer(*Feed);
	return Feed;
}

void FReplicator::RemoveFeed(FFeed& Feed, bool bReachable)
{
	if (bReachable && Context.Subsystem())
	{
		PlayMessagesEarly(Feed);
		Feed.GiveUpOnSnapshot();
	}
	Visibility.RemoveViewer(Feed);
}

bool FReplicator::HasFeedsWithSnapshots() const
{
	const std::span<FViewer* const> Viewers = Visibility.AllViewers();
	return std::any_of(Viewers.begin(), Viewers.end(),
		[](const FViewer* Viewer) { return !static_cast<const FFeed*>(Viewer)->AwaitsSnapshot(); });
}

FTracked& FReplicator::TrackLive(const FIdObject& Object)
{
	FTracked& Tracked = Visibility.Track(IdAt(Object), EPresence::Live);
	Tracked.Presence = EPresence::Live;
	Tracked.Class = Manifest.Find(Object);
	if (!Tracked.Class && WarnedClasses.insert(&ClassOf(Object)).second)
	{
		Context.ErrorsToLog.push_back(Concat("Clients do not get ", ToString(IdAt(Object)), ". Its class, ",
			ClassNameOf(Object), ", has a local default group, or was not declared before Listen."));
	}
	return Tracked;
}

void FReplicator::NoteAdded(const FIdObject& Object)
{
	if (Follows(IdAt(Object)))
	{
		FTracked& Tracked = TrackLive(Object);
		Journal.NoteAdded(Tracked);
		Visibility.Stir(Tracked);
	}
}

void FReplicator::NoteChanged(const FIdObject& Object, std::size_t Property)
{
	if (!Follows(IdAt(Object)))
	{
		return;
	}
	FTracked& Tracked = Visibility.Track(IdAt(Object), EPresence::Live);
	Visibility.Stir(Tracked); // A rule can also read what is not replicated.
	if (Tracked.Class)
	{
		Journal.NoteChanged(Tracked, BitsOfChange(*Tracked.Class, Object, Property));
	}
}

void FReplicator::NoteAliasChanged(FAnyId FirstId)
{
	if (!Follows(FirstId))
	{
		return;
	}
	if (FTracked* const Tracked = Objects.Find(FirstId)) // No client knows one that has no entry.
	{
		Journal.NoteAliasChanged(*Tracked);
	}
}

void FReplicator::NoteLastMoment(const FIdObject& Object)
{
	const FAnyId Id = IdAt(Object);
	if (!Follows(Id) || bWorldIsBeingReplaced)
	{
		return;
	}
	FTracked& Tracked = Visibility.Track(Id, EPresence::Live);
	Visibility.SettleBeforeDeletion(Tracked);
	if (const FIdObject* const Dying = Context.Subsystem()->Find(Id)) // A rule can have destroyed it.
	{
		Journal.EncodeLastChanges(Tracked, *Dying);
	}
}

void FReplicator::NoteEnded(const FEnding& Ending)
{
	if (!Follows(Ending.Ids.front()))
	{
		return;
	}
	FTracked& Tracked = Visibility.Track(Ending.Ids.front(), EPresence::Unloaded);
	Journal.NoteEnded(Tracked, Ending.bUnloaded);
	if (Ending.bUnloaded)
	{
		Tracked.Presence = EPresence::Unloaded;
		Visibility.NoteUnloaded(Tracked);
		return;
	}
	if (Tracked.Presence == EPresence::Unloaded)
	{
		Visibility.NoteDeletedWhileUnloaded(Tracked);
	}
	else
	{
		Visibility.NoteDeletedWhileLive(Tracked);
	}
	Objects.NoteDeleted(Tracked);
}

/** The rules are asked now, while every part still has its parent. A half-emptied world would show too much. */
void FReplicator::NoteReplacing()
{
	bWorldIsBeingReplaced = true;
	if (HasFeeds())
	{
		const FGameCodeScope Scope(*Context.Subsystem());
		Visibility.Settle();
	}
}

void FReplicator::NoteEpoch()
{
	bWorldIsBeingReplaced = false;
	for (FViewer* const Viewer : Visibility.AllViewers())
	{
		auto& Feed = static_cast<FFeed&>(*Viewer);
		PlayMessagesEarly(Feed);
		Feed.AwaitSnapshot();
	}
	ForgetAllObjects();
}

void FReplicator::ForgetAllObjects()
{
	Journal.Clear();
	Visibility.ForgetObjects();
	Objects.Clear();
	Encoder.Memory.Reset();
	bTracksAllObjects = false;
}

void FReplicator::TrackAllObjects()
{
	const FIdSubsystem& Ids = *Context.Subsystem();
	ForEachObject(Ids,
		[this](const FIdObject& Object)
		{
			if (IsReplicatedGroup(IdAt(Object).Group()))
			{
				TrackLive(Object);
			}
		});

	// A client's level can hold the placed objects that are unloaded here.
	for (const FKeptObject* const Record : FWorldView(Ids).KeptObjects())
	{
		if (IsPlacedGroup(Record->Ids.front().Group()))
		{
			Visibility.Track(Record->Ids.front(), EPresence::Unloaded);
		}
	}
	bTracksAllObjects = true;
}

bool FReplicator::SetVisible(FFeed& Feed, FAnyId Id, bool bVisible)
{
	FTracked* const Object = Visibility.Track(Id);
	IDABLE_ASSERT(Object);
	if (!Visibility.SetHidden(Feed, *Object, !bVisible))
	{
		return false;
	}
	if (!bVisible)
	{
		Journal.NoteHidden(*Object, Feed.Peer);
	}
	return true;
}

void FReplicator::Assign(FAnyId Id, EIdPeer Client)
{
	if (HasFeeds())
	{
		FTracked* const Object = Visibility.Track(Id);
		IDABLE_ASSERT(Object);
		Visibility.Assign(*Object, Client);
	}
}

void FReplicator::Send(FWireMessage& Type, std::string_view Payload, const FWireWriter& Wire, std::optional<EIdPeer> To)
{
	if (!HasFeeds())
	{
		return;
	}
	if (Type.Info->Delivery == EIdDelivery::Reliable)
	{
		// The message takes its place after all that has happened so far.
		const FWorldView World(*Context.Subsystem());
		const FGameCodeScope Scope(*Context.Subsystem());
		Journal.EncodeNotes(HasFeedsWithSnapshots() ? WantsAll : WantsNone);
	}
	boost::container::small_vector<FTracked*, 8> Named;
	bool bNamesDead = false;
	for (const FAnyId Id : Wire.Named)
	{
		if (FTracked* const Object = Visibility.Track(Id))
		{
			Named.push_back(Object);
		}
		else if (Context.Subsystem()->Why(Id).State == EIdState::Deleted)
		{
			bNamesDead = true;
		}
	}
	FFrameMemory& Memory = Encoder.Memory;
	Journal.AddMessage({.Type = &Type,
		.Payload = Memory.Copy(Payload),
		.Names = Memory.Copy<FNameId>(Wire.Names),
		.Named = Memory.Copy<FTracked*>({Named.data(), Named.size()}),
		.bHasIds = !Wire.Named.empty(),
		.bNamesDead = bNamesDead,
		.To = To});
}

void FReplicator::Tick(std::uint32_t Epoch)
{
	if (!HasFeeds())
	{
		ForgetAllObjects();
		return;
	}
	Prepare();

	// From here on none of the game's code runs, so no client and no object can go.
	for (const FCorrection& Correction : Corrections)
	{
		if (FFeed* const Feed = FindFeed(Correction.Client))
		{
			Correct(*Feed, *Correction.Object);
		}
	}
	for (const FStep& Step : Journal.Steps())
	{
		Play(Step);
	}
	for (const FSnapshot& Snapshot : Snapshots)
	{
		if (FFeed* const Feed = FindFeed(Snapshot.Client))
		{
			SendSnapshot(*Feed, Snapshot, Epoch);
		}
	}
	for (const FSentMessage& Message : Journal.UnreliableMessages())
	{
		PlayMessage(Message);
	}
	EndTick();
}

/** Settles who sees what, and encodes all that any client needs. The game's rules and getters run here. */
void FReplicator::Prepare()
{
	const FWorldView World(*Context.Subsystem()); // The journal has now heard of every ending.
	const FGameCodeScope Scope(*Context.Subsystem());
	if (!bTracksAllObjects)
	{
		TrackAllObjects();
	}
	for (FViewer* const Viewer : Visibility.AllViewers())
	{
		static_cast<FFeed*>(Viewer)->BeginTick();
	}
	Journal.NoteEarlySpawnsAsChanged();
	Visibility.Settle();
	FindCorrections();
	Journal.EncodeNotes(HasFeedsWithSnapshots() ? FVisibility::CanBeSeen : WantsNone);
	EncodeForCorrections();
	ChooseSnapshots();
}

/** Gives a live object its Current, unless its class does not replicate. */
void FReplicator::EncodeCurrent(FTracked& Object)
{
	if (Object.Current || !Object.Class)
	{
		return;
	}
	if (const FIdObject* const Live = Context.Subsystem()->Find(Object.Id))
	{
		Object.Current = &Encoder.EncodeSpawn(*Object.Class, *Live);
		Encoded.push_back(&Object);
	}
}

void FReplicator::EndTick()
{
	for (FViewer* const Viewer : Visibility.AllViewers())
	{
		static_cast<FFeed*>(Viewer)->EndTick();
	}
	for (FTracked* const Object : std::exchange(Encoded, {}))
	{
		Object->Current = nullptr;
	}
	Corrections.clear();
	Snapshots.clear();
	DeadPlacedIds.clear();
	Journal.EndFrame();
	Visibility.EndTick();
	Objects.FreeDeleted([this](FTracked& Object) { Visibility.Forget(Object); });
	Encoder.Memory.Reset();
}

std::uint64_t FReplicator::ChecksumFor(const FFeed& Feed) const
{
	const FIdSubsystem& Ids = *Context.Subsystem();
	std::uint64_t Sum = 0;
	ForEachObject(Ids,
		[&](const FIdObject& Object)
		{
			const FAnyId Id = IdAt(Object);
			if (IsReplicatedGroup(Id.Group()) && Manifest.Find(Object) && Visibility.Sees(Feed, Id))
			{
				Sum += ChecksumOfObject(Ids, Object);
			}
		});
	return Sum;
}
} // namespace Idable::Detail
