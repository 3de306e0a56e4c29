// The server's frame, and what the game asks of it. FReplicator decides what is sent.

#include "Server.h"

#include <Idable/Why.h>

namespace Idable::Detail
{
void FServerSession::Tick(double Seconds)
{
	Now += Seconds;
	for (const FClientPtr& Client : AllClients())
	{
		Retry(*Client);
	}
	Replicator.Tick(Epoch);
	for (const FClientPtr& Client : AllClients())
	{
		if (Client->Link.IsOpen()) // An earlier one's Left hook can have kicked it.
		{
			TickClient(*Client, Seconds);
		}
	}
}

void FServerSession::TickClient(FClient& Client, double Seconds)
{
	// A long frame earns its whole length, or a stall of the server's would look like a flood.
	const FIdNetSettings& Limits = Context.Settings;
	const auto Refill = [Seconds](double& Budget, double Rate)
	{ Budget = std::min(Budget + Rate * Seconds, Rate * (2 + Seconds)); };
	Refill(Client.MessageBudget, Limits.MaxMessagesPerSecond);
	Refill(Client.ByteBudget, Limits.MaxBytesPerSecond);

	// A client gives up on a server that stays silent, and many can be waiting for their snapshots.
	const FFeed* const Feed = Client.Feed.get();
	if (Feed && Feed->AwaitsSnapshot() && !Feed->IsBehind() && Now >= Client.NextWaitAt)
	{
		Client.Link.Queue(EFrame::Wait, "");
		Client.NextWaitAt = Now + Limits.HandshakeSeconds / 4.0;
	}

	Client.Link.Flush();
	const std::size_t Held = Feed ? Feed->BytesHeld() : 0;
	if (Client.Link.UnexcusedBytes() + Held > Limits.MaxUnsentBytes)
	{
		Drop(Client,
			Concat("It is too slow: more than MaxUnsentBytes, which is ", Limits.MaxUnsentBytes, ", wait for it."));
	}
	else if (Client.Phase != EPhase::Joined && Now > Client.HandshakeDeadline)
	{
		Drop(Client,
			Concat("It did not finish the handshake within HandshakeSeconds, which is ", Limits.HandshakeSeconds, '.'));
	}
}

void FServerSession::OnLastMoment(const FIdObject& Object)
{
	const std::shared_ptr<FNetSession> Share = shared_from_this(); // A rule or a getter can disconnect.
	Replicator.NoteLastMoment(Object);
}

void FServerSession::OnReplacing(const FGroupSet& Groups)
{
	if (Contains(Groups, EIdGroup::TempSync))
	{
		const std::shared_ptr<FNetSession> Share = shared_from_this(); // A rule can disconnect.
		Replicator.NoteReplacing();
	}
}

void FServerSession::OnEpoch(const FGroupSet& Replaced)
{
	if (!Contains(Replaced, EIdGroup::TempSync))
	{
		return;
	}
	Replicator.NoteEpoch();
	++Epoch;
	for (const auto& Entry : Clients)
	{
		for (FWaitingMessage& Old : Entry.second->Waiting)
		{
			Old.bStale = true;
		}
	}
}

TIdResult<> FServerSession::CheckPresent(FAnyId Id) const
{
	if (!FirstIdOfPresent(*Subsystem(), Id))
	{
		return Fail(EIdError::NotFound, Subsystem()->Why(Id).Message);
	}
	return {};
}

TIdResult<> FServerSession::Watch(EIdPeer Peer, std::span<const FIdArea> Areas)
{
	IDABLE_TRY_LET(Client, FindJoined(Peer));
	Client.Feed->Wanted.emplace(Areas.begin(), Areas.end());
	return {};
}

TIdResult<> FServerSession::AssignClient(FAnyId Id, EIdPeer Peer)
{
	if (Peer != EIdPeer::Server)
	{
		IDABLE_TRY(FindJoined(Peer));
	}
	IDABLE_TRY(CheckPresent(Id));
	if (!IsReplicatedGroup(Id.Group()))
	{
		return Fail(EIdError::WrongGroup, ToString(*Subsystem(), Id),
			" is in a group that is not replicated, so no client can have it.");
	}
	Replicator.Assign(Id, Peer);
	return {};
}

TIdResult<> FServerSession::SetVisible(EIdPeer Peer, FAnyId Id, bool bVisible)
{
	IDABLE_TRY(CheckPresent(Id));
	if (!IsReplicatedGroup(Id.Group()))
	{
		return {}; // No client sees it either way.
	}
	IDABLE_TRY_LET(Client, FindJoined(Peer));
	if (Replicator.SetVisible(*Client.Feed, Id, bVisible))
	{
		bStirred = true;
	}
	return {};
}

TIdResult<std::uint64_t> FServerSession::ChecksumFor(EIdPeer Peer) const
{
	IDABLE_TRY(FindJoined(Peer));
	const FClientPtr Client = FindClient(Peer); // A share, since a getter can kick it.
	return Replicator.ChecksumFor(*Client->Feed);
}

TIdResult<FIdClientStats> FServerSession::StatsFor(EIdPeer Peer) const
{
	IDABLE_TRY_LET(Client, FindJoined(Peer));
	return FIdClientStats{Client.Link.Backlog() + Client.Feed->CountBytes(), Client.Feed->ObjectCount()};
}

/** The server waits for no object: one that took the id later would be a stranger. */
FNetSession::EReadiness FServerSession::ReadinessOf(const FChannel& From, std::span<const FAnyId> Named) const
{
	const FFeed& Feed = *static_cast<const FClient&>(From).Feed;
	const bool bSeesAll = Replicator.Sight().SeesAll(Feed);
	for (const FAnyId Id : Named)
	{
		const FIdObject* const Object = Subsystem()->Find(Id);
		if (!Object || (!bSeesAll && !Replicator.Sight().Sees(Feed, IdAt(*Object))))
		{
			return EReadiness::Never;
		}
	}
	return EReadiness::Ready;
}

TIdResult<> FServerSession::Route(
	FWireMessage& Message, std::string_view Payload, const FWireWriter& Wire, std::optional<EIdPeer> To)
{
	if (To)
	{
		IDABLE_TRY(FindJoined(*To));
	}
	Replicator.Send(Message, Payload, Wire, To);
	return {};
}

std::size_t FServerSession::CountWaiting() const
{
	std::size_t Count = 0;
	for (const auto& Entry : Clients)
	{
		Count += Entry.second->Waiting.size();
	}
	return Count;
}
} // namespace Idable::Detail
