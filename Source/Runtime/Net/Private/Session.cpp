#include "Session.h"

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

FNetSession::EReadiness FNetSession::Decode(FChannel& From, FWireMessage& Message, FByteReader& In)
{
	FWireReader& Reader = From.Reader;
	Reader.Named.clear();
	Reader.bUnknownName = false;
	for (const FWireField& Field : Message.FieldsOf(Message.Scratch.get()))
	{
		Reader.ReadField(In, Field, Message.Scratch.get());
	}
	In.Require(In.Left() == 0);
	const EReadiness Readiness = ReadinessOf(From, Reader.Named);
	return Readiness == EReadiness::Ready && Reader.bUnknownName ? EReadiness::NotYet : Readiness;
}

void FNetSession::Conclude(const FChannel& From, const FWireMessage& Message, EReadiness Readiness)
{
	++(Readiness == EReadiness::Ready ? Context.Stats.Delivered : Context.Stats.DroppedDead);
	if (Readiness == EReadiness::Ready)
	{
		RunGuarded(*Subsystem(), [&] { Message.Info->Handle(Message.Scratch.get(), From.Link.Peer); });
	}
}

TIdResult<> FNetSession::Accept(FChannel& From, std::uint32_t Kind, FByteReader& In, EIdDelivery Delivery)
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
	if (In.Left() > Context.Settings.MaxMessageBytes)
	{
		return Fail(EIdError::LimitExceeded, "It sent a message that is over MaxMessageBytes, which is ",
			Context.Settings.MaxMessageBytes, '.');
	}
	const std::string_view Payload = FByteReader(In).Raw(In.Left());
	const EReadiness Readiness = Decode(From, Message, In);
	if (!In.IsGood() || (From.Reader.bUnknownName && Delivery == EIdDelivery::Reliable))
	{
		return FLink::Malformed();
	}
	if (Readiness != EReadiness::NotYet)
	{
		Conclude(From, Message, Readiness);
		return {};
	}
	From.Waiting.push_back({&Message, std::string(Payload), Now + Context.Settings.MaxWaitSeconds});
	From.WaitingBytes += Payload.size();
	while (From.Waiting.size() > Context.Settings.MaxWaitingMessages ||
		From.WaitingBytes > Context.Settings.MaxWaitingBytes)
	{
		Expire(From);
	}
	return {};
}

void FNetSession::Expire(FChannel& From)
{
	const FWaitingMessage& Oldest = From.Waiting.front();
	++Context.Stats.Expired;
	if (Now >= QuietUntil)
	{
		QuietUntil = Now + 1;
		Context.Log(EIdLogLevel::Warning,
			Concat("A ", Oldest.Message->Info->Name.View(),
				" message expired: what it names did not arrive within the limits on waiting. Net.Status counts all "
				"such."));
	}
	From.WaitingBytes -= Oldest.Payload.size();
	From.Waiting.pop_front();
}

void FNetSession::Retry(FChannel& From)
{
	for (std::size_t Left = From.Waiting.size(); Left > 0 && From.Link.IsOpen(); --Left)
	{
		FByteReader In(From.Waiting.front().Payload);
		const EReadiness Readiness =
			From.Waiting.front().bStale ? EReadiness::Never : Decode(From, *From.Waiting.front().Message, In);
		if (Readiness == EReadiness::NotYet && Now > From.Waiting.front().Deadline)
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
			Conclude(From, *Oldest.Message, Readiness);
		}
	}
}
} // namespace Idable::Detail
