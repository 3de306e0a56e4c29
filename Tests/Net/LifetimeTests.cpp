#include "Machines.h"

#include <Idable/Save.h>

namespace Idable::Testing
{
/** Two orders are on their way in each direction, in one packet. */
struct FCrossfire : FMatch
{
	FCrossfire()
	{
		for (const int Serial : {1, 2})
		{
			const FOrder Order{.Serial = Serial, .Rally = Guard};
			BOOST_REQUIRE(Client.Net.Send(Order) && Server.Net.Send(Order));
		}
		Client.Net.Tick(0);
		Server.Net.Tick(0);
	}

	const TId<IUnit> Guard = Recruit(EIdGroup::PermSync).GetId();
	FMachine& Client = Join();
};
} // namespace Idable::Testing

BOOST_FIXTURE_TEST_SUITE(Lifetimes, FCrossfire)

BOOST_AUTO_TEST_CASE(AHandlerKicksItsSender)
{
	Server.React = [&] { Server.Net.Kick(Server.Sender, "No cheating."); };
	Play();
	BOOST_TEST(Server.Heard == FSerials{1});
	BOOST_TEST(Mentions(Client.Net.Reason(), "No cheating."));
}

BOOST_AUTO_TEST_CASE(AHandlerDisconnects)
{
	for (FMachine* Machine : {&Client, &Server})
	{
		Machine->React = [Machine] { Machine->Net.Disconnect(); };
		Machine->Frame();
		BOOST_TEST(Machine->Heard == FSerials{1});
		BOOST_TEST(Machine->Net.State() == EIdNetState::Offline);
	}
}

BOOST_AUTO_TEST_CASE(AHandlerDeletesItsSubjectAndAnswers)
{
	Server.React = [&]
	{
		BOOST_REQUIRE(Server.Net.SendTo(Server.Sender, FPraise{{Guard, 3}}));
		Server.Ids.Delete(Guard);
	};
	Play();
	BOOST_TEST(Server.Heard == FSerials{1});
	BOOST_TEST(Client.Heard == (FSerials{1, 2, 3}));
	BOOST_TEST(Agrees(Client));
}

BOOST_AUTO_TEST_CASE(AHandlerLoadsASave)
{
	std::string Save;
	BOOST_REQUIRE(SaveToBytes(Server.Ids, Save));
	Server.React = [&] { BOOST_REQUIRE(Succeeds(LoadFromBytes(Server.Ids, Save))); };
	Play();
	BOOST_TEST(Server.Heard == FSerials{1});
	BOOST_TEST(Agrees(Client));
}

BOOST_AUTO_TEST_CASE(ASlotDisconnectsWhileObjectsArrive)
{
	Recruit();
	Recruit();
	const boost::signals2::scoped_connection Slot =
		Client.Ids.OnRegistered<IUnit>().connect([&](IUnit&) { Client.Net.Disconnect(); });
	Play();
	BOOST_TEST(Client.Net.State() == EIdNetState::Offline);
	BOOST_TEST(Client.Ids.Count<IUnit>() == 0U);
	BOOST_TEST((Client.Ids.Role() == EIdRole::Authority));
}

BOOST_AUTO_TEST_CASE(AHookKicksWhoeverJoinsAndClosesTheServerWhenOneLeaves)
{
	Server.Net.SetHooks({.Joined = [&](EIdPeer Peer) { Server.Net.Kick(Peer, "Too late."); },
		.Left = [&](EIdPeer, std::string_view) { Server.Net.Disconnect(); }});
	FMachine& Late = Clients.emplace_back();
	Late.Dial(Server);
	Play();
	BOOST_TEST(Mentions(Late.Net.Reason(), "Too late."));
	BOOST_TEST(Client.Net.State() == EIdNetState::Offline);
}

BOOST_AUTO_TEST_CASE(TheWorldsAndTheirNetsAreDestroyedInEveryOrder)
{
	std::array<std::size_t, 4> Order{0, 1, 2, 3};
	do
	{
		std::array<FMemoryTransport, 2> Transports;
		std::array<std::optional<FIdSubsystem>, 2> Worlds;
		std::array<std::optional<FIdNet>, 2> Nets;
		const auto Frame = [&]
		{
			for (const std::size_t Side : {0U, 1U})
			{
				if (Side == 0 && Worlds[0])
				{
					BOOST_REQUIRE(Worlds[0]->Spawn<FSoldier>());
				}
				if (Nets[Side])
				{
					Transports[Side].Deliver(*Nets[Side]);
					Nets[Side]->Tick(0);
				}
			}
		};
		for (const std::size_t Side : {0U, 1U})
		{
			DeclareArmy(Worlds[Side].emplace());
			Nets[Side].emplace(*Worlds[Side]);
		}
		BOOST_REQUIRE(Nets[0]->Listen(Transports[0]) && Nets[1]->Connect(Transports[1]));
		Transports[1].Dial(Transports[0]);
		Frame(), Frame(), Frame();
		BOOST_TEST(Worlds[1]->Count<IUnit>() == 3U);
		for (const std::size_t Part : Order)
		{
			Part < 2 ? Worlds[Part].reset() : Nets[Part - 2].reset();
			Frame();
		}
	} while (std::next_permutation(Order.begin(), Order.end()));
}

BOOST_AUTO_TEST_SUITE_END()
