#include "Link.h"

namespace Idable::Detail
{
namespace
{
constexpr std::size_t DatagramBytes = 1200;
constexpr std::size_t TransportWindow = 16 * IIdTransport::MaxPacketBytes;
} // namespace

void FLink::QueueNumbered(std::uint32_t Kind, std::string_view Payload, EIdDelivery Delivery)
{
	const std::size_t Size = Payload.size() + static_cast<std::size_t>(38 - std::countl_zero(Kind | 1U)) / 7;
	if (Delivery == EIdDelivery::Unreliable)
	{
		if (Datagram.Size() + Size + 2 > DatagramBytes)
		{
			SendUnreliable();
		}
		if (Datagram.Size() == 0)
		{
			Datagram.Varint(Epoch);
		}
	}
	FByteWriter& Out = Delivery == EIdDelivery::Reliable ? Outbox : Datagram;
	Out.Varint(Size);
	Out.Varint(Kind);
	Out.Raw(Payload);
}

void FLink::Introduce(std::span<const FNameId> Names)
{
	for (const FNameId Name : Names)
	{
		if (Told.insert(Name).second)
		{
			const auto Theirs = HeardAs.find(Name);
			FByteWriter Out;
			Out.Varint(Name.Raw());
			Out.Varint(Theirs == HeardAs.end() ? 0 : Theirs->second);
			Out.Raw(Theirs == HeardAs.end() ? Name.View() : "");
			Queue(EFrame::Name, Out.View());
		}
	}
}

TIdResult<> FLink::Learn(FByteReader& In)
{
	const FIdNetSettings& Limits = Context.Settings;
	const std::uint32_t Number = In.Below(~0U);
	const FNameId Ours = FNameId::FromRaw(In.Below(~0U));
	const std::string_view Text = In.Raw(In.Left());
	if (!In.IsGood() || Number == 0 || Heard.contains(Number) ||
		(Ours ? !Text.empty() || !Told.contains(Ours) : Text.empty()))
	{
		return Malformed();
	}
	const bool bNew = !Ours && !FNameId::Find(Text);
	if (Text.size() > Limits.MaxNameBytes || Heard.size() >= Limits.MaxNames ||
		(bNew && Context.NamesInterned >= std::uint64_t{Limits.MaxNames} * Limits.MaxClients))
	{
		return Fail(EIdError::LimitExceeded, "It sent more names than MaxNames allows, which is ", Limits.MaxNames,
			", or one over MaxNameBytes, which is ", Limits.MaxNameBytes, '.');
	}
	Context.NamesInterned += bNew ? 1 : 0;
	HeardAs[Heard[Number] = Ours ? Ours : FNameId(Text)] = Number;
	return {};
}

IDABLE_FLATTEN TIdResult<> FLink::Read(
	std::string_view Bytes, EIdDelivery Delivery, FFrameLimit Limit, const FHandler& Handle)
{
	const bool bJoined = Delivery == EIdDelivery::Reliable && !Partial.empty();
	std::string_view Rest = bJoined ? std::string_view(Partial += Bytes) : Bytes;
	std::array<std::string_view, MaxRun> Run;
	for (std::size_t Count = 1; Count != 0 && bOpen;)
	{
		std::uint32_t RunKind = 0;
		for (Count = 0; Count < MaxRun && !Rest.empty();)
		{
			FByteReader Head(Rest);
			const std::uint64_t Size = Head.Varint();
			if (Size > Limit.Bytes || (!Head.IsGood() && Rest.size() >= 10))
			{
				return Fail(EIdError::LimitExceeded, "It sent a frame of over ", Limit.Bytes, " bytes, which ",
					Limit.Setting, " does not allow.");
			}
			if (!Head.IsGood() || Size > Head.Left())
			{
				break;
			}
			const std::size_t After = Head.Left() - static_cast<std::size_t>(Size);
			const std::uint32_t Kind = Head.Below(~0U);
			if (!Head.IsGood() || Head.Left() < After)
			{
				return Malformed();
			}
			if (Count > 0 && (Kind != RunKind || Kind < static_cast<std::uint32_t>(EFrame::FirstMessage)))
			{
				break;
			}
			RunKind = Kind;
			Run[Count++] = Head.Raw(Head.Left() - After);
			Rest.remove_prefix(Rest.size() - After);
		}
		IDABLE_TRY(Count != 0 ? Handle(RunKind, {Run.data(), Count}) : TIdResult<>());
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

void FLink::SendReliable(std::size_t Window)
{
	for (std::size_t Backlog = Unsent() != 0 ? Transport.Backlog(Peer) : 0; Unsent() != 0 && Backlog < Window;)
	{
		const std::string_view Packet = Outbox.View().substr(Sent, IIdTransport::MaxPacketBytes);
		Transport.SendPacket(Peer, Packet, EIdDelivery::Reliable);
		Context.Stats.BytesSent += Packet.size();
		Sent += Packet.size();
		Backlog += Packet.size();
	}
	if (Unsent() == 0 && Sent <= TransportWindow)
	{
		Outbox.Rewind();
		Sent = 0;
	}
	else if (Sent > Unsent()) // also frees what a snapshot took
	{
		FByteWriter Rest;
		Rest.Raw(Outbox.View().substr(std::exchange(Sent, 0)));
		Outbox = std::move(Rest);
	}
}

void FLink::SendUnreliable()
{
	if (Datagram.Size() != 0 && bOpen && Transport.Backlog(Peer) <= 2 * TransportWindow) // a stalled peer only loses it
	{
		Transport.SendPacket(Peer, Datagram.View(), EIdDelivery::Unreliable);
		Context.Stats.BytesSent += Datagram.Size();
	}
	Datagram.Rewind();
}

void FLink::Flush()
{
	if (bOpen)
	{
		SendReliable(TransportWindow);
		SendUnreliable();
	}
}

void FLink::SetEpoch(std::uint32_t NewEpoch)
{
	Epoch = NewEpoch;
	Datagram.Rewind();
}

void FLink::Close(std::optional<std::string_view> Why, bool bRefusal)
{
	if (std::exchange(bOpen, false) && Why)
	{
		FByteWriter Out;
		Out.Varint(bRefusal ? 1 : 0);
		Out.Raw(Why->substr(0, MaxReasonBytes));
		Queue(EFrame::Goodbye, Out.View());
		SendReliable(2 * TransportWindow);
		Transport.Close(Peer);
	}
}
} // namespace Idable::Detail
