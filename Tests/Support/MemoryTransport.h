#pragma once

#include <Idable/Net.h>
#include <Idable/Random.h>

#include <map>

namespace Idable::Testing
{
/** What happens to the packets that one machine sends. Reliable ones are only delayed, and keep their order. */
struct FLinkQuality
{
	FIdRandom Random{};
	std::uint32_t MaxDelay = 0; ///< In the receiver's frames. Packets with different delays overtake each other.
	std::uint32_t LossPercent = 0;
	std::uint32_t RepeatPercent = 0;
};

/** One machine's end of a network in memory. Machines can be destroyed in any order. */
class FMemoryTransport final : public IIdTransport
{
public:
	FMemoryTransport() = default;
	FMemoryTransport(const FMemoryTransport&) = delete;
	FMemoryTransport& operator=(const FMemoryTransport&) = delete;

	/** Opens a connection, and returns the server's number for it. Each side hears of it in its next Deliver. */
	EIdPeer Dial(FMemoryTransport& Server)
	{
		const FEnd Own{std::make_shared<FPipe>(), std::make_shared<FPipe>()};
		const auto Peer = static_cast<EIdPeer>(++Server.Accepted);
		Ends[EIdPeer::Server] = Own;
		Server.Ends[Peer] = {Own.Out, Own.In};
		return Peer;
	}

	/** Starts a frame, and tells Net of all that is due. A machine that does not call it is a slow one. */
	void Deliver(FIdNet& Net)
	{
		for (const auto& [Peer, End] : std::map(Ends)) // a copy, since Net can close any of them
		{
			FPipe& In = *End.In;
			if (!In.bDeaf && !std::exchange(In.bAnnounced, true))
			{
				Net.PeerConnected(Peer);
			}
			while (!In.bDeaf && !In.Packets.empty() && In.Packets.begin()->first <= In.Frame)
			{
				const FPacket Packet = std::move(In.Packets.extract(In.Packets.begin()).mapped());
				In.Backlog -= Packet.Delivery == EIdDelivery::Reliable ? Packet.Bytes.size() : 0;
				Net.Receive(Peer, Packet.Bytes, Packet.Delivery);
			}
			++In.Frame;
			if (!In.bDeaf && In.bClosed && In.Backlog == 0)
			{
				Close(Peer);
				Net.PeerDisconnected(Peer, "The connection was closed.");
			}
		}
	}

	/** Acknowledges all that has arrived, without reading it. */
	void Discard()
	{
		for (const auto& [Peer, End] : Ends)
		{
			End.In->Packets.clear();
			End.In->Backlog = 0;
		}
	}

	/** Ends the connection as a cut cable does: what is on its way is lost, and both sides are told. */
	void Cut(EIdPeer Peer)
	{
		if (const auto End = Ends.find(Peer); End != Ends.end())
		{
			*End->second.In = *End->second.Out = FPipe{.bAnnounced = true, .bClosed = true};
		}
	}

	void SendPacket(EIdPeer Peer, std::string_view Bytes, EIdDelivery Delivery) override
	{
		const auto End = Ends.find(Peer);
		if (End == Ends.end() || End->second.Out->bClosed)
		{
			return;
		}
		if (Recording)
		{
			Recording->push_back({std::string(Bytes), Delivery});
		}
		FPipe& Out = *End->second.Out;
		const auto Due = [&] { return Out.Frame + Quality.Random.Below(Quality.MaxDelay + 1); };
		if (Delivery == EIdDelivery::Reliable)
		{
			Out.LastReliable = std::max(Out.LastReliable, Due());
			Out.Backlog += Bytes.size();
			Out.Packets.emplace(Out.LastReliable, FPacket{std::string(Bytes), Delivery});
			return;
		}
		for (int Copies = Happens(Quality.LossPercent) ? 0
				 : Happens(Quality.RepeatPercent)      ? 2
													   : 1;
			 Copies > 0; --Copies)
		{
			Out.Packets.emplace(Due(), FPacket{std::string(Bytes), Delivery});
		}
	}

	void Close(EIdPeer Peer) override
	{
		if (const auto End = Ends.extract(Peer))
		{
			End.mapped().Out->bClosed = End.mapped().In->bDeaf = true;
		}
	}

	std::size_t Backlog(EIdPeer Peer) const override
	{
		const auto End = Ends.find(Peer);
		return End == Ends.end() ? 0 : End->second.Out->Backlog;
	}

	struct FPacket
	{
		std::string Bytes;
		EIdDelivery Delivery = EIdDelivery::Reliable;
	};

	FLinkQuality Quality;
	std::optional<std::vector<FPacket>> Recording; ///< What has been sent since this was set.

private:
	/** One direction of a connection. */
	struct FPipe
	{
		std::multimap<std::uint64_t, FPacket> Packets{}; ///< By the frame in which they arrive.
		std::uint64_t Frame = 0;
		std::uint64_t LastReliable = 0;
		std::size_t Backlog = 0;
		bool bAnnounced = false;
		bool bClosed = false; ///< By the sender.
		bool bDeaf = false;   ///< The receiver has closed its end.
	};

	struct FEnd
	{
		std::shared_ptr<FPipe> In;
		std::shared_ptr<FPipe> Out;
	};

	bool Happens(std::uint32_t Percent) { return Quality.Random.Below(100) < Percent; }

	std::map<EIdPeer, FEnd> Ends;
	std::uint64_t Accepted = 0;
};
} // namespace Idable::Testing
