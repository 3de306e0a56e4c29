#pragma once

// A server and its clients, which play the army game over a network in memory.

#include "Army.h"
#include "MemoryTransport.h"

#include <Idable/References.h>
#include <Idable/Signals.h>

#include <list>

namespace Idable
{
inline std::ostream& boost_test_print_type(std::ostream& Out, EIdNetState State)
{
	return Out << ToString(State);
}
inline std::ostream& boost_test_print_type(std::ostream& Out, EIdPeer Peer)
{
	return Out << "peer " << static_cast<std::uint64_t>(Peer);
}
} // namespace Idable

namespace Idable::Testing
{
/** A message about one unit. Each test numbers its messages, to see which arrive. */
template <class T>
struct TAboutUnit
{
	TId<IUnit> Unit;
	int Serial = 0;

	static void DeclareFields(TIdFields<T>& Fields)
	{
		Fields.Property("Unit", &T::Unit).Property("Serial", &T::Serial);
	}
};

/** Reliable, to the server. */
struct FAttack : TAboutUnit<FAttack>
{
};

/** Reliable, to the clients. */
struct FPraise : TAboutUnit<FPraise>
{
};

/** Unreliable, both ways. */
struct FMove : TAboutUnit<FMove>
{
};

/** Reliable, both ways. */
struct FOrder
{
	int Serial = 0;
	std::vector<FNameId> Queue{};
	std::vector<TId<IUnit>> Escort{};
	TRowId<FKind> Kind{};
	FAnyId Rally{};
	FSpot Spot{};
	std::string Note{};

	static void DeclareFields(TIdFields<FOrder>& Fields)
	{
		Fields.Property("Serial", &FOrder::Serial)
			.Property("Queue", &FOrder::Queue)
			.Property("Escort", &FOrder::Escort);
		Fields.Property("Kind", &FOrder::Kind).Property("Rally", &FOrder::Rally).Property("Spot", &FOrder::Spot);
		Fields.Property("Note", &FOrder::Note);
	}
};

using FSerials = std::vector<int>;

/** A machine that has declared nothing. */
struct FBareMachine : FBareWorld
{
	explicit FBareMachine(const FIdNetSettings& Settings = {}) : Net(Ids, Settings) {}

	void Dial(FBareMachine& Server, const std::string& Token = {})
	{
		BOOST_REQUIRE(Succeeds(Net.Connect(Transport, Token)));
		Peer = Transport.Dial(Server.Transport);
	}

	void Frame(double Seconds = 0.01)
	{
		Transport.Deliver(Net);
		Ids.Tick();
		Net.Tick(Seconds);
	}

	FMemoryTransport Transport;
	FIdNet Net;
	EIdPeer Peer{}; ///< The server's number for this client.
};

struct FMachine : FBareMachine
{
	explicit FMachine(const FIdNetSettings& Settings = {}) : FBareMachine(Settings)
	{
		DeclareArmy(Ids);
		SetKinds(Ids, {"Archer", "Knight"});
		BOOST_REQUIRE(Ids.Catalog().AddPackage("Isles"));
		const auto AboutUnit = [this](const auto& Message, EIdPeer From)
		{
			BOOST_REQUIRE(!Message.Unit || Ids.Find(Message.Unit));
			Hear(Message.Serial, From);
		};
		BOOST_REQUIRE(Net.RegisterMessage<FAttack>(EIdDirection::ToServer, EIdDelivery::Reliable, AboutUnit));
		BOOST_REQUIRE(Net.RegisterMessage<FPraise>(EIdDirection::ToClients, EIdDelivery::Reliable, AboutUnit));
		BOOST_REQUIRE(Net.RegisterMessage<FMove>(EIdDirection::Both, EIdDelivery::Unreliable, AboutUnit));
		BOOST_REQUIRE(Net.RegisterMessage<FOrder>(EIdDirection::Both, EIdDelivery::Reliable,
			[this](const FOrder& Order, EIdPeer From) { Hear((LastOrder = Order).Serial, From); }));
	}

	void Hear(int Serial, EIdPeer From)
	{
		Heard.push_back(Serial);
		Sender = From;
		React();
	}

	FSerials Heard;
	FOrder LastOrder;
	EIdPeer Sender{};
	std::function<void()> React = [] {}; ///< Runs in every handler.
};

struct FMatch
{
	explicit FMatch(const FIdNetSettings& Settings = {}) : Server(Settings)
	{
		BOOST_REQUIRE(Succeeds(Server.Net.Listen(Server.Transport)));
	}

	/** By default, long enough for a handshake. */
	void Play(int Frames = 4, double Seconds = 0.01)
	{
		for (; Frames > 0; --Frames)
		{
			Server.Frame(Seconds);
			for (FMachine& Client : Clients)
			{
				Client.Frame(Seconds);
			}
		}
	}

	FMachine& Join(FMachine& Client)
	{
		Client.Dial(Server);
		Play();
		BOOST_TEST_REQUIRE(Client.Net.State() == EIdNetState::Connected, Client.Net.Reason());
		return Client;
	}

	FMachine& Join(const FIdNetSettings& Settings = {}) { return Join(Clients.emplace_back(Settings)); }
	FSoldier& Recruit(EIdGroup Group = EIdGroup::TempSync) { return *Server.Ids.SpawnIn<FSoldier>(Group); }
	bool Agrees(const FBareMachine& Client) const { return WorldChecksum(Client.Ids) == WorldChecksum(Server.Ids); }

	FMachine Server;
	std::list<FMachine> Clients;
};

/** Notes what happens to a world's units, as "registered 1, changed 1, deleting 1". */
struct FUnitEvents
{
	explicit FUnitEvents(FIdSubsystem& Ids)
		: Connections{Ids.OnRegistered<IUnit>().connect([this](IUnit& Unit) { Note("registered", Unit.GetId()); }),
			  Ids.OnChanged<IUnit>().connect([this](IUnit& Unit) { Note("changed", Unit.GetId()); }),
			  Ids.OnDeleting<IUnit>().connect([this](IUnit& Unit) { Note("deleting", Unit.GetId()); }),
			  Ids.OnUnloaded<IUnit>().connect([this](TId<IUnit> Id) { Note("unloaded", Id); })}
	{
	}

	void Note(const std::string& Event, TId<IUnit> Id)
	{
		Text += (Text.empty() ? "" : ", ") + Event + ' ' + std::to_string(Id.Index());
	}

	std::string Text;
	std::array<boost::signals2::scoped_connection, 4> Connections;
};
} // namespace Idable::Testing

using namespace Idable;
using namespace Idable::Testing;
