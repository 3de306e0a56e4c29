// The server's side of a connection: who joins, what it may send, and how it leaves.

#include "Server.h"

namespace Idable::Detail
{
namespace
{
std::string ClientName(const FLink& Link)
{
	return Concat("Client ", static_cast<std::uint64_t>(Link.Peer));
}
} // namespace

FServerSession::FClientPtr FServerSession::FindClient(EIdPeer Peer) const
{
	const auto Found = Clients.find(Peer);
	return Found == Clients.end() ? nullptr : Found->second;
}

std::vector<FServerSession::FClientPtr> FServerSession::AllClients() const
{
	std::vector<FClientPtr> All;
	All.reserve(Clients.size());
	for (const auto& Entry : Clients)
	{
		All.push_back(Entry.second);
	}
	return All;
}

std::vector<EIdPeer> FServerSession::JoinedPeers() const
{
	std::vector<EIdPeer> Peers;
	for (const auto& [Peer, Client] : Clients)
	{
		if (Client->Phase == EPhase::Joined)
		{
			Peers.push_back(Peer);
		}
	}
	return Peers;
}

void FServerSession::PeerConnected(EIdPeer Peer)
{
	const FIdNetSettings& Limits = Context.Settings;
	const auto Client = std::make_shared<FClient>(Context, Manifest, Transport, Peer);
	Client->HandshakeDeadline = Now + Limits.HandshakeSeconds;
	Client->MessageBudget = 2.0 * Limits.MaxMessagesPerSecond;
	Client->ByteBudget = 2.0 * Limits.MaxBytesPerSecond;
	if (Clients.emplace(Peer, Client).second && Clients.size() > Limits.MaxClients)
	{
		Remove(*Client, Concat("The server is full: MaxClients is ", Limits.MaxClients, '.'), true, true);
	}
}

void FServerSession::Remove(FClient& Client, std::string_view Why, bool bTell, bool bRefusal)
{
	if (Clients.erase(Client.Link.Peer) == 0)
	{
		return;
	}
	Client.Link.Close(bTell ? std::optional(Why) : std::nullopt, bRefusal);
	Context.Log(EIdLogLevel::Info,
		Concat(ClientName(Client.Link), bRefusal ? " was refused. " : " has left. ", Printable(Why)));
	if (const auto Left = Context.Hooks.Left; Left && Subsystem() && Client.Phase == EPhase::Joined)
	{
		RunGuarded(*Subsystem(), [&] { Left(Client.Link.Peer, Why); });
	}
}

void FServerSession::Drop(FClient& Client, std::string_view Why)
{
	++Context.Stats.DroppedPeers;
	Context.Log(EIdLogLevel::Warning, Concat(ClientName(Client.Link), " is dropped. ", Why));
	Remove(Client, Concat("The server dropped this client. ", Why), true);
}

void FServerSession::PeerDisconnected(EIdPeer Peer, std::string_view Why)
{
	if (const FClientPtr Client = FindClient(Peer))
	{
		Remove(*Client, Why, false);
	}
}

void FServerSession::Kick(EIdPeer Peer, std::string_view Why)
{
	if (const FClientPtr Client = FindClient(Peer))
	{
		Remove(*Client, Why, true);
	}
}

void FServerSession::CloseAll(std::string_view Why)
{
	for (const FClientPtr& Client : AllClients())
	{
		Remove(*Client, Why, true);
	}
}

void FServerSession::Receive(EIdPeer Peer, std::string_view Bytes, EIdDelivery Delivery)
{
	if (const FClientPtr Client = FindClient(Peer))
	{
		if (const TIdResult<> Read = ReadPacket(*Client, Bytes, Delivery); !Read && Client->Link.IsOpen())
		{
			Drop(*Client, Read.Error().Message);
		}
	}
}

TIdResult<> FServerSession::ReadPacket(FClient& Client, std::string_view Bytes, EIdDelivery Delivery)
{
	const FIdNetSettings& Limits = Context.Settings;
	if (Bytes.size() > IIdTransport::MaxPacketBytes)
	{
		return Fail(EIdError::LimitExceeded, "It sent a packet that is over the limit of ",
			IIdTransport::MaxPacketBytes, " bytes.");
	}
	if ((Client.ByteBudget -= static_cast<double>(std::max<std::size_t>(Bytes.size(), 1))) < 0)
	{
		return Fail(
			EIdError::LimitExceeded, "It sent more than MaxBytesPerSecond, which is ", Limits.MaxBytesPerSecond, '.');
	}
	FByteReader Packet(Bytes);
	const bool bReliable = Delivery == EIdDelivery::Reliable;
	const std::uint64_t PacketEpoch = bReliable ? 0 : Packet.Varint();
	if (!Packet.IsGood() || (!bReliable && Client.Phase != EPhase::Joined))
	{
		return FLink::Malformed();
	}
	const std::size_t MaxFrameBytes =
		std::max<std::size_t>({Limits.MaxMessageBytes, Limits.MaxNameBytes, MaxTokenBytes}) + 32;
	return Client.Link.Read(Packet.Raw(Packet.Left()), Delivery, {MaxFrameBytes, "MaxMessageBytes"},
		[&](std::uint32_t Kind, FPayloads Run) -> TIdResult<>
		{
			if ((Client.MessageBudget -= static_cast<double>(Run.size())) < 0)
			{
				return Fail(EIdError::LimitExceeded, "It sent more than MaxMessagesPerSecond, which is ",
					Limits.MaxMessagesPerSecond, '.');
			}
			if (Kind < static_cast<std::uint32_t>(EFrame::FirstMessage) || Client.Phase != EPhase::Joined)
			{
				return bReliable && Kind < static_cast<std::uint32_t>(EFrame::FirstMessage)
					? ReadControl(Client, static_cast<EFrame>(Kind), FByteReader(Run[0]))
					: FLink::Malformed();
			}
			if ((bReliable ? Client.EpochSeen : PacketEpoch) != Epoch) // its ids can mean other objects by now
			{
				Context.Stats.DroppedDead += Run.size();
				return {};
			}
			return Accept(Client, Kind, Run, Delivery);
		});
}

TIdResult<> FServerSession::ReadControl(FClient& Client, EFrame Kind, FByteReader In)
{
	if (Kind == EFrame::Hello && Client.Phase == EPhase::AwaitingHello)
	{
		return Greet(Client, In);
	}
	if (Kind == EFrame::Goodbye)
	{
		In.Varint();
		Remove(Client, In.Raw(std::min(In.Left(), MaxReasonBytes)), true, Client.Phase == EPhase::AwaitingGoodbye);
		return {};
	}
	if (Kind == EFrame::Name && Client.Phase == EPhase::Joined)
	{
		return Client.Link.Learn(In);
	}
	Client.EpochSeen = In.Below(std::uint64_t{Epoch} + 1);
	return Kind == EFrame::EpochSeen && Client.Phase == EPhase::Joined && In.IsGood() && In.Left() == 0
		? TIdResult<>()
		: FLink::Malformed();
}

TIdResult<> FServerSession::Greet(FClient& Client, FByteReader& In)
{
	In.Require(In.Raw(ProtocolMagic.size()) == ProtocolMagic);
	const std::uint64_t Version = In.Varint();
	const auto Hash = In.Fixed<std::uint64_t>();
	const std::string_view Token = In.Text();
	if (!In.IsGood() || Token.size() > MaxTokenBytes)
	{
		return FLink::Malformed();
	}
	const FIdServerHooks Hooks = Context.Hooks;
	TIdResult<> Admitted = Fail(EIdError::Mismatch, "The client speaks version ", Version,
		" of the protocol, and the server ", ProtocolVersion, '.');
	if (Version == ProtocolVersion)
	{
		Admitted = Fail(EIdError::Network, "The server could not decide whether to admit the client.");
		RunGuarded(
			*Subsystem(), [&] { Admitted = Hooks.Admit ? Hooks.Admit(Client.Link.Peer, Token) : TIdResult<>(); });
	}
	if (!Admitted)
	{
		Remove(Client, Admitted.Error().Message, true, true);
	}
	else if (Hash != Manifest.Hash)
	{
		Client.Phase = EPhase::AwaitingGoodbye;
		Client.SnapshotBytes = Manifest.Lines.size();
		Client.Link.Queue(EFrame::Manifest, Manifest.Lines);
	}
	else if (Client.Link.IsOpen())
	{
		Client.Phase = EPhase::Joined;
		bViewsChanged = true;
		Context.Log(EIdLogLevel::Info, ClientName(Client.Link) + " has joined.");
		RunGuarded(*Subsystem(), [&] { Hooks.Joined ? Hooks.Joined(Client.Link.Peer) : void(); });
	}
	return {};
}
} // namespace Idable::Detail
