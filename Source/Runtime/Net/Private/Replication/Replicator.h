#pragma once

#include "Replication/Feed.h"

#include <set>

namespace Idable::Detail
{
/**
 * Takes a server's world to its clients. During a frame it only records, in FJournal. Tick lets FVisibility settle who
 * sees what, and then plays the frame to each client's FFeed. While there is no client it tracks nothing.
 */
class FReplicator
{
public:
	FReplicator(FNetContext& InContext, const FManifest& InManifest) : Context(InContext), Manifest(InManifest) {}

	// ---- Clients. A feed must be removed before it is destroyed.

	std::unique_ptr<FFeed> AddFeed(FLink& Link);

	/** If the client can still be reached, it first gets the messages that were sent to it in this frame. */
	void RemoveFeed(FFeed& Feed, bool bReachable);

	// ---- The observer's notes.

	void NoteAdded(const FIdObject& Object);
	void NoteChanged(const FIdObject& Object, std::size_t Property);
	void NoteAliasChanged(FAnyId FirstId);
	void NoteLastMoment(const FIdObject& Object);
	void NoteEnded(const FEnding& Ending);
	void NoteReplacing();
	void NoteEpoch();

	// ---- The game's calls. An id must be a live or an unloaded object's, in a replicated group.

	/** Returns whether that has changed anything. */
	bool SetVisible(FFeed& Feed, FAnyId Id, bool bVisible);
	void Assign(FAnyId Id, EIdPeer Client);
	void Send(FWireMessage& Type, std::string_view Payload, const FWireWriter& Wire, std::optional<EIdPeer> To);
	void Tick(std::uint32_t Epoch);

	const FVisibility& Sight() const { return Visibility; }
	std::uint64_t ChecksumFor(const FFeed& Feed) const;

private:
	/** What has to be done about one object for one client, before the frame is played. */
	struct FCorrection
	{
		EIdPeer Client{};
		FTracked* Object = nullptr;
	};

	/** A client that gets its snapshot in this Tick, and the objects that it sees. */
	struct FSnapshot
	{
		EIdPeer Client{};
		std::vector<FTracked*> Seen{};
	};

	bool HasFeeds() const { return !Visibility.AllViewers().empty(); }
	bool Follows(FAnyId Id) const { return HasFeeds() && IsReplicatedGroup(Id.Group()); }
	bool HasFeedsWithSnapshots() const;
	FFeed* FindFeed(EIdPeer Peer) const { return static_cast<FFeed*>(Visibility.FindViewer(Peer)); }

	/** Calls Visit(FFeed&) for each client that has had its snapshot. */
	template <class TVisit>
	void ForEachFollower(TVisit Visit) const
	{
		for (FViewer* const Viewer : Visibility.AllViewers())
		{
			auto& Feed = static_cast<FFeed&>(*Viewer);
			if (!Feed.AwaitsSnapshot())
			{
				Visit(Feed);
			}
		}
	}

	/** The same for those that see the object. */
	template <class TVisit>
	void ForEachFollowerThatSees(FTracked& Object, TVisit Visit) const
	{
		Visibility.ForEachIn(Object.Audience,
			[&](FViewer& Viewer)
			{
				auto& Feed = static_cast<FFeed&>(Viewer);
				if (!Feed.AwaitsSnapshot() && FVisibility::Sees(Feed, Object))
				{
					Visit(Feed);
				}
			});
	}

	// Replicator.cpp: the notes, and the order of a Tick.
	FTracked& TrackLive(const FIdObject& Object);
	void TrackAllObjects();
	void ForgetAllObjects();
	void Prepare();
	void EncodeCurrent(FTracked& Object);
	void EndTick();

	// Corrections.cpp: objects that come into or go out of a client's sight, and snapshots.
	void FindCorrections();
	void EncodeForCorrections();
	static void Correct(FFeed& Feed, FTracked& Object);
	void ChooseSnapshots();
	void SendSnapshot(FFeed& Feed, const FSnapshot& Snapshot, std::uint32_t Epoch);

	// Playback.cpp: the journal, to each client that may see it.
	void Play(const FStep& Step);
	void PlayChanges(std::span<const FStep::FValues> Changes);
	FSharedChanges& SharedChangesOf(const FTracked& Object);
	void EndStep();
	void PlayEnd(const FStep::FEnd& End);
	void PlaySpawn(const FStep::FValues& Spawn);
	void PlayMessage(const FSentMessage& Message);
	void PlayMessagesEarly(FFeed& Feed);

	FNetContext& Context;
	const FManifest& Manifest;
	FTrackedObjects Objects;
	FVisibility Visibility{Context, Manifest, Objects};
	FObjectEncoder Encoder{Context, Manifest};
	FJournal Journal{Context, Encoder};
	bool bTracksAllObjects = false;
	bool bWorldIsBeingReplaced = false; ///< From NoteReplacing to NoteEpoch.
	std::set<const FClass*> WarnedClasses;

	// These are empty between two Ticks.
	std::vector<FCorrection> Corrections;
	std::vector<FSnapshot> Snapshots;
	std::vector<FAnyId> DeadPlacedIds;
	std::vector<FTracked*> Encoded;                                    ///< Those that have a Current.
	boost::unordered_flat_map<const FAreaState*, std::size_t> Sharing; ///< Indexes into Shared. Null is everyone.
	std::vector<FAudience> SharedPlaces;                               ///< Who gets each of Shared.
	std::vector<FSharedChanges> Shared;                                ///< The unused ones are kept for their memory.
};
} // namespace Idable::Detail
