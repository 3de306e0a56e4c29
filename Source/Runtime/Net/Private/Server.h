#pragma once

#include "Replication/Replicator.h"
#include "Session.h"

#include <map>

namespace Idable::Detail
{
class FServerSession final : public FNetSession
{
public:
	FServerSession(FNetContext& InContext, IIdTransport& InTransport) : FNetSession(InContext, InTransport, 1) {}

	void PeerConnected(EIdPeer Peer) override;
	void PeerDisconnected(EIdPeer Peer, std::string_view Why) override;
	void Receive(EIdPeer Peer, std::string_view Bytes, EIdDelivery Delivery) override;
	void Tick(double Seconds) override;
	void CloseAll(std::string_view Why) override;
	std::size_t CountWaiting() const override;

	TIdResult<> Watch(EIdPeer Peer, std::span<const FIdArea> Areas);
	TIdResult<> AssignClient(FAnyId Id, EIdPeer Peer);
	std::optional<EIdPeer> ClientOf(FAnyId Id) const { return Replicator.Sight().ClientOf(Id); }
	TIdResult<> SetVisible(EIdPeer Peer, FAnyId Id, bool bVisible);
	TIdResult<std::uint64_t> ChecksumFor(EIdPeer Peer) const;
	TIdResult<FIdClientStats> StatsFor(EIdPeer Peer) const;
	void Kick(EIdPeer Peer, std::string_view Why);
	std::vector<EIdPeer> JoinedPeers() const;

private:
	enum class EPhase : std::uint8_t
	{
		AwaitingHello,
		AwaitingGoodbye, ///< Its manifest differs, and it has been sent ours.
		Joined,
	};

	/** How a client's connection ends. */
	enum class ERemoval : std::uint8_t
	{
		Lost,    ///< The transport has closed already, so the client cannot be told.
		Closed,  ///< The client is told why.
		Refused, ///< The client is told why it may not join.
	};

	struct FClient : FChannel
	{
		using FChannel::FChannel;

		EPhase Phase = EPhase::AwaitingHello;
		std::unique_ptr<FFeed> Feed; ///< Set once it has joined.
		std::uint32_t EpochSeen = 0;
		double HandshakeDeadline = 0;
		double MessageBudget = 0;
		double ByteBudget = 0;
		double NextWaitAt = 0; ///< When it is next told that its snapshot is yet to come.
	};

	/** Hooks and handlers can drop any client, so whoever calls them holds a share. */
	using FClientPtr = std::shared_ptr<FClient>;

	TIdResult<FClient&> FindJoined(EIdPeer Peer) const;
	FClientPtr FindClient(EIdPeer Peer) const;
	std::vector<FClientPtr> AllClients() const;
	void Remove(FClient& Client, std::string_view Why, ERemoval Removal);

	/** Removes a client that broke the protocol or a limit. */
	void Drop(FClient& Client, std::string_view Why);

	TIdResult<> ReadPacket(FClient& Client, std::string_view Bytes, EIdDelivery Delivery);
	TIdResult<> ReadFrames(
		FClient& Client, std::uint32_t Kind, FPayloads Run, EIdDelivery Delivery, std::uint64_t DatagramEpoch);
	TIdResult<> ReadControl(FClient& Client, EFrame Kind, FByteReader In);
	TIdResult<> Greet(FClient& Client, FByteReader& In);
	TIdResult<> Admit(const FIdServerHooks& Hooks, EIdPeer Peer, std::string_view Token);
	void TickClient(FClient& Client, double Seconds);

	/** Refuses an id that is neither a live nor an unloaded object's. */
	TIdResult<> CheckPresent(FAnyId Id) const;

	EReadiness ReadinessOf(const FChannel& From, std::span<const FAnyId> Named) const override;
	TIdResult<> Route(
		FWireMessage& Message, std::string_view Payload, const FWireWriter& Wire, std::optional<EIdPeer> To) override;

	void OnAdded(FIdObject& Object) override { Replicator.NoteAdded(Object); }
	void OnAliasChanged(FAnyId FirstId) override { Replicator.NoteAliasChanged(FirstId); }
	void OnChanged(FIdObject& Object, std::size_t Property) override { Replicator.NoteChanged(Object, Property); }
	void OnLastMoment(const FIdObject& Object) override;
	void OnEnded(const FEnding& Ending) override { Replicator.NoteEnded(Ending); }
	void OnReplacing(const FGroupSet& Groups) override;
	void OnEpoch(const FGroupSet& Replaced) override;

	std::map<EIdPeer, FClientPtr> Clients;
	FReplicator Replicator{Context, Manifest};
};
} // namespace Idable::Detail
