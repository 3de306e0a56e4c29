#pragma once

#include "Protocol.h"

namespace Idable::Detail
{
/** One connection's bytes: frames in and out, and the names that have crossed it. */
class FLink
{
public:
	FLink(FNetContext& InContext, IIdTransport& InTransport, EIdPeer InPeer)
		: Peer(InPeer), Context(InContext), Transport(InTransport)
	{
	}

	void Queue(EFrame Kind, std::string_view Payload)
	{
		QueueNumbered(static_cast<std::uint32_t>(Kind), Payload, EIdDelivery::Reliable);
	}
	void QueueNumbered(std::uint32_t Kind, std::string_view Payload, EIdDelivery Delivery);

	/** Defines those that the peer has not had from us. Call it before queueing the frame that uses them. */
	void Introduce(std::span<const FNameId> Names);

	/** Takes in a Name frame. */
	TIdResult<> Learn(FByteReader& In);

	/** Null for a number that the peer has not defined. */
	FNameId NameOf(std::uint32_t Number) const
	{
		const auto Found = Heard.find(Number);
		return Found == Heard.end() ? FNameId() : Found->second;
	}

	/** Hands the transport what it has room for. */
	void Flush();

	/** Unreliable messages that have not left yet belong to the old epoch, and are dropped. */
	void SetEpoch(std::uint32_t NewEpoch);

	/** Says why, unless that would have to wait behind a backlog. With no reason, the transport has closed already. */
	void Close(std::optional<std::string_view> Why, bool bRefusal = false);

	/** Calls Handle(Kind, FByteReader&) for each whole frame, until that fails or the link closes. */
	template <class THandle>
	TIdResult<> Read(std::string_view Bytes, EIdDelivery Delivery, std::size_t MaxFrameBytes, THandle Handle)
	{
		const bool bJoined = Delivery == EIdDelivery::Reliable && !Partial.empty();
		std::string_view Rest = bJoined ? std::string_view(Partial += Bytes) : Bytes;
		while (!Rest.empty() && bOpen)
		{
			FByteReader Head(Rest);
			const std::uint64_t Size = Head.Varint();
			if (Size > MaxFrameBytes || (!Head.IsGood() && Rest.size() >= 10))
			{
				return Fail(
					EIdError::LimitExceeded, "It sent a frame that is over the limit of ", MaxFrameBytes, " bytes.");
			}
			if (!Head.IsGood() || Size > Head.Left())
			{
				break;
			}
			FByteReader Frame(Head.Raw(static_cast<std::size_t>(Size)));
			Rest.remove_prefix(Rest.size() - Head.Left());
			const std::uint32_t Kind = Frame.Below(~0U);
			IDABLE_TRY(Frame.IsGood() ? Handle(Kind, Frame) : Malformed());
		}
		if (Delivery == EIdDelivery::Unreliable)
		{
			return Rest.empty() || !bOpen ? TIdResult<>() : Malformed();
		}
		if (!bJoined || Rest.size() != Partial.size())
		{
			Partial = std::string(Rest);
		}
		return {};
	}

	static TIdResult<> Malformed() { return FIdError{EIdError::BadData, "It sent a malformed packet."}; }

	std::size_t Unsent() const { return Outbox.Size() - Sent; }
	bool IsOpen() const { return bOpen; }

	const EIdPeer Peer;

private:
	void SendReliable(std::size_t Window);
	void SendUnreliable();

	FNetContext& Context;
	IIdTransport& Transport;
	bool bOpen = true;
	std::uint32_t Epoch = 0;
	FByteWriter Outbox;
	std::size_t Sent = 0;
	FByteWriter Datagram;
	std::string Partial;

	// Each side's number for a name is its own FNameId's, so the server can encode a frame once for all clients.
	boost::unordered_flat_set<FNameId> Told;
	boost::unordered_flat_map<std::uint32_t, FNameId> Heard;
	boost::unordered_flat_map<FNameId, std::uint32_t> HeardAs;
};
} // namespace Idable::Detail
