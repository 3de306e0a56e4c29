#pragma once

#include "Wire.h"

#include <deque>

namespace Idable::Detail
{
/** A message that is here before an object or a name that it needs. */
struct FWaitingMessage
{
	FWireMessage* Message = nullptr;
	std::string Payload;
	double Deadline = 0;
	bool bStale = false; ///< From an earlier epoch.
};

/** One end of a connection, as messages see it. */
struct FChannel
{
	FChannel(FNetContext& Context, const FManifest& Manifest, IIdTransport& Transport, EIdPeer Peer)
		: Link(Context, Transport, Peer), Reader(Manifest, Link)
	{
	}

	FLink Link;
	FWireReader Reader;
	std::deque<FWaitingMessage> Waiting;
	std::size_t WaitingBytes = 0;
};

/** From Listen or Connect to Disconnect. This part is what a server and a client do alike: messages. */
class FNetSession : public FObserver
{
public:
	FNetSession(FNetContext& InContext, IIdTransport& InTransport, std::uint32_t FirstEpoch)
		: FObserver(*InContext.Subsystem()), Context(InContext), Transport(InTransport), Manifest(InContext),
		  Epoch(FirstEpoch)
	{
	}

	virtual void PeerConnected(EIdPeer Peer) = 0;
	virtual void PeerDisconnected(EIdPeer Peer, std::string_view Why) = 0;
	virtual void Receive(EIdPeer Peer, std::string_view Bytes, EIdDelivery Delivery) = 0;
	virtual void Tick(double Seconds) = 0;
	virtual void CloseAll(std::string_view Why) = 0;
	virtual std::size_t CountWaiting() const = 0;

	TIdResult<> Send(FCppType Type, const void* Message, std::optional<EIdPeer> To);

protected:
	enum class EReadiness : std::uint8_t
	{
		Ready,
		NotYet,
		Never,
	};

	/** What the ids in a message from this channel allow. */
	virtual EReadiness ReadinessOf(const FChannel& From, std::span<const FAnyId> Named) const = 0;

	/** Queues an encoded message for its receivers. */
	virtual TIdResult<> Route(
		const FWireMessage& Message, std::string_view Payload, const FWireWriter& Wire, std::optional<EIdPeer> To) = 0;

	static void QueueMessage(
		FLink& Link, const FWireMessage& Message, std::string_view Payload, const FWireWriter& Wire);

	/** Delivers, drops or holds each message. A failure is the peer's fault. */
	TIdResult<> Accept(FChannel& From, std::uint32_t Kind, FPayloads Run, EIdDelivery Delivery);

	/** Delivers the waiting messages that are ready, in order, and drops those that are too old. */
	void Retry(FChannel& From);

	bool IsServer() const { return Context.State == EIdNetState::Listening; }

	FNetContext& Context;
	IIdTransport& Transport;
	FManifest Manifest;
	std::uint32_t Epoch; ///< On a client, 0 until the first snapshot.
	double Now = 0;
	bool bStirred = false; ///< An object has come or been hidden, so every message needs a second look, in order.

private:
	EReadiness Decode(FChannel& From, FWireMessage& Message, std::string_view Payload);
	TIdResult<EReadiness> DecodeRun(FChannel& From, FWireMessage& Message, FPayloads Run);
	void Conclude(const FChannel& From, const FWireMessage& Message, std::size_t Scratch, EReadiness Readiness);
	void Hold(FChannel& From, FWireMessage& Message, std::string_view Payload);
	void Expire(FChannel& From);

	double QuietUntil = 0; ///< Expiry is logged once a second at most.
};
} // namespace Idable::Detail
