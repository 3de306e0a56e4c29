#include "Session.h"

#include <Idable/Reflection.h>

namespace Idable::Detail
{
TIdResult<> FNetSession::Send(FCppType Type, const void* Message, std::optional<EIdPeer> To)
{
	FWireMessage* const Found = Manifest.Find(Type);
	if (!Found)
	{
		return Fail(EIdError::NotFound, "That struct is not a message. Call RegisterMessage for it on both sides.");
	}
	const FMessageInfo& Info = *Found->Info;
	if (Info.Direction == (IsServer() ? EIdDirection::ToServer : EIdDirection::ToClients))
	{
		return Fail(EIdError::NotAuthority, "The message ", Info.Name.View(), " is not declared to go from ",
			IsServer() ? "the server." : "a client.");
	}
	FWireWriter Wire(Context, Manifest);
	FByteWriter Payload;
	for (const FWireField& Field : Found->FieldsOf(Message))
	{
		if (const std::string Stranded = Wire.WriteField(Payload, Field, Message); !Stranded.empty())
		{
			return Fail(EIdError::WrongGroup, Info.Name.View(), '.', Field.Member->Name, " holds ", Stranded,
				". The message was not sent.");
		}
	}
	constexpr std::size_t Framing = 16;
	const std::size_t Most = std::min<std::size_t>(Context.Settings.MaxMessageBytes,
		Info.Delivery == EIdDelivery::Unreliable ? IIdTransport::MaxPacketBytes - Framing : ~0U);
	if (Payload.Size() > Most)
	{
		return Fail(EIdError::LimitExceeded, "This ", Info.Name.View(), " takes ", Payload.Size(),
			" bytes, and the limit is ", Most, ". Split it.");
	}
	return Route(*Found, Payload.View(), Wire, To);
}

void FNetSession::QueueMessage(
	FLink& Link, const FWireMessage& Message, std::string_view Payload, const FWireWriter& Wire)
{
	Link.Introduce(Wire.Names);
	Link.QueueNumbered(
		static_cast<std::uint32_t>(EFrame::FirstMessage) + Message.Number, Payload, Message.Info->Delivery);
}

FNetSession::EReadiness FNetSession::Decode(FChannel& From, FWireMessage& Message, std::string_view Payload)
{
	FByteReader In(Payload);
	From.Reader.Named.clear();
	From.Reader.ReadMessage(In, Message, MaxRun);
	const bool bLacksName = std::exchange(From.Reader.bUnknownName, false);
	return std::max(ReadinessOf(From, From.Reader.Named), bLacksName ? EReadiness::NotYet : EReadiness::Ready);
}

TIdResult<FNetSession::EReadiness> FNetSession::DecodeRun(FChannel& From, FWireMessage& Message, FPayloads Run)
{
	From.Reader.Named.clear();
	const char* const End = Run.back().data() + Run.back().size(); // varints read faster with room ahead
	for (std::size_t At = 0; At < Run.size(); ++At)
	{
		if (Run[At].size() > Context.Settings.MaxMessageBytes)
		{
			return Fail(EIdError::LimitExceeded, "It sent a message that is over MaxMessageBytes, which is ",
				Context.Settings.MaxMessageBytes, '.');
		}
		FByteReader In({Run[At].data(), End});
		const std::size_t After = In.Left() - Run[At].size();
		From.Reader.ReadMessage(In, Message, At);
		if (!In.IsGood() || In.Left() != After)
		{
			return FLink::Malformed().Error();
		}
	}
	if (!std::exchange(From.Reader.bUnknownName, false))
	{
		return ReadinessOf(From, From.Reader.Named);
	}
	if (Message.Info->Delivery == EIdDelivery::Reliable)
	{
		return FLink::Malformed().Error();
	}
	return EReadiness::NotYet;
}

void FNetSession::Conclude(const FChannel& From, const FWireMessage& Message, std::size_t Scratch, EReadiness Readiness)
{
	++(Readiness == EReadiness::Ready ? Context.Stats.Delivered : Context.Stats.DroppedDead);
	if (Readiness == EReadiness::Ready)
	{
		RunGuarded(*Subsystem(), [&] { Message.Info->Handle(Message.Scratch[Scratch].get(), From.Link.Peer); });
	}
}

TIdResult<> FNetSession::Accept(FChannel& From, std::uint32_t Kind, FPayloads Run, EIdDelivery Delivery)
{
	const std::uint32_t Number = Kind - static_cast<std::uint32_t>(EFrame::FirstMessage);
	if (Number >= Manifest.Messages.size() || Manifest.Messages[Number].Info->Delivery != Delivery)
	{
		return FLink::Malformed();
	}
	FWireMessage& Message = Manifest.Messages[Number];
	if (Message.Info->Direction == (IsServer() ? EIdDirection::ToClients : EIdDirection::ToServer))
	{
		return Fail(EIdError::NotAuthority, "It sent the message ", Message.Info->Name.View(),
			", which only goes the other way.");
	}

	IDABLE_TRY_LET(RunReadiness, DecodeRun(From, Message, Run));
	const std::uint64_t& Clock = ClockOf(*Subsystem());
	std::uint64_t ReadyAt = RunReadiness == EReadiness::Ready ? Clock : 0;
	const std::uint32_t RunEpoch = Epoch;
	for (std::size_t At = 0; At < Run.size() && From.Link.IsOpen(); ++At)
	{
		if (Clock == ReadyAt && !bStirred && Epoch == RunEpoch) [[likely]]
		{
			Conclude(From, Message, At, EReadiness::Ready);
			continue;
		}
		if (bStirred)
		{
			ReadyAt = 0;
			Retry(From);
		}
		const bool bCurrent = Epoch == RunEpoch && From.Link.IsOpen();
		const EReadiness Readiness = bCurrent ? Decode(From, Message, Run[At]) : EReadiness::Never;
		Readiness == EReadiness::NotYet ? Hold(From, Message, Run[At]) : Conclude(From, Message, MaxRun, Readiness);
	}
	return {};
}

void FNetSession::Hold(FChannel& From, FWireMessage& Message, std::string_view Payload)
{
	From.Waiting.push_back({&Message, std::string(Payload), Now + Context.Settings.MaxWaitSeconds});
	From.WaitingBytes += Payload.size();
	while (From.Waiting.size() > Context.Settings.MaxWaitingMessages ||
		From.WaitingBytes > Context.Settings.MaxWaitingBytes)
	{
		Expire(From);
	}
}

void FNetSession::Expire(FChannel& From)
{
	const FWaitingMessage& Oldest = From.Waiting.front();
	++Context.Stats.Expired;
	if (Now >= QuietUntil)
	{
		QuietUntil = Now + 1;
		Decode(From, *Oldest.Message, Oldest.Payload);
		const std::vector<FAnyId>& Named = From.Reader.Named;
		const auto Absent = std::find_if(Named.begin(), Named.end(), [&](FAnyId Id) { return !Subsystem()->Find(Id); });
		Context.Log(EIdLogLevel::Warning,
			Concat("A ", Oldest.Message->Info->Name.View(), " message expired while it waited for ",
				Absent != Named.end() ? ToString(*Subsystem(), *Absent) : "a name", ". Net.Status counts all such."));
	}
	From.WaitingBytes -= Oldest.Payload.size();
	From.Waiting.pop_front();
}

void FNetSession::Retry(FChannel& From)
{
	bStirred = false;
	for (std::size_t Left = From.Waiting.size(); Left > 0 && From.Link.IsOpen(); --Left)
	{
		const FWaitingMessage& Next = From.Waiting.front();
		const EReadiness Readiness = Next.bStale ? EReadiness::Never : Decode(From, *Next.Message, Next.Payload);
		if (Readiness == EReadiness::NotYet && Now > Next.Deadline)
		{
			Expire(From);
			continue;
		}
		FWaitingMessage Oldest = std::move(From.Waiting.front());
		From.Waiting.pop_front();
		if (Readiness == EReadiness::NotYet)
		{
			From.Waiting.push_back(std::move(Oldest)); // once round, so the order is kept
		}
		else
		{
			From.WaitingBytes -= Oldest.Payload.size();
			Conclude(From, *Oldest.Message, MaxRun, Readiness);
		}
	}
}
} // namespace Idable::Detail
