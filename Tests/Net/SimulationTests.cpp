#include "Machines.h"

#include <Idable/Save.h>

namespace
{
/** A random match on a bad network. */
struct FSimulation : FMatch
{
	explicit FSimulation(std::uint64_t Seed) : Random{Seed}
	{
		Clients.resize(3);
		Server.Transport.Quality = BadLink();
		for (FMachine& Client : Clients)
		{
			Client.Transport.Quality = BadLink();
		}
		BOOST_REQUIRE(SaveToBytes(Server.Ids, Save));
	}

	FLinkQuality BadLink() { return {{Random.Next()}, 5, 20, 10}; }

	/** Alive or dead. */
	TId<IUnit> AnyUnit()
	{
		const auto Recent = static_cast<std::uint32_t>(std::min<std::size_t>(Units.size(), 25));
		return Units.empty() ? TId<IUnit>() : Units[Units.size() - 1 - Random.Below(Recent)];
	}

	void Spawn()
	{
		const std::array Groups{EIdGroup::TempSync, EIdGroup::PermSync, EIdGroup::Base, EIdGroup::FirstPackage};
		const EIdGroup Group = Groups[Random.Below(4)];
		const char* const Class = std::array{"Soldier", "Barracks", "Headquarters"}[Random.Below(3)];
		const FIdRecord Values{{"Health", Random.Below(100)}};
		const auto Made = IsPlacedGroup(Group)
			? PlaceByName(Server.Ids, Class, Values, Group, static_cast<FRawId>(Units.size() + 1))
			: SpawnByName(Server.Ids, Class, Values, Group);
		Units.push_back(Server.Ids.Convert<IUnit>(Made->front()));
	}

	void Change(FIdObject& Object)
	{
		IdCast<IUnit>(&Object)->Target = AnyUnit();
		Object.MarkChanged(Random.Below(2) == 0 ? "Target" : "");
		if (IFactory* const Factory = IdCast<IFactory>(&Object))
		{
			Factory->Queue.emplace_back("Plan" + std::to_string(Random.Below(40)));
			Object.MarkChanged("Queue");
		}
	}

	void ComeOrGo(FMachine& Client)
	{
		if (Client.Net.State() == EIdNetState::Offline || Client.Net.State() == EIdNetState::Refused)
		{
			Client.Dial(Server);
		}
		else if (Random.Below(4) == 0)
		{
			Random.Below(2) == 0 ? Client.Net.Disconnect() : Client.Transport.Cut(EIdPeer::Server);
		}
	}

	void Step()
	{
		FMachine& Client = *std::next(Clients.begin(), Random.Below(3));
		const TId<IUnit> Unit = AnyUnit();
		FIdObject* const Object = Server.Ids.Find(FAnyId(Unit));
		const std::uint32_t Roll = Random.Below(100);
		if (Roll < 20)
		{
			Spawn();
		}
		else if (Roll < 40 && Object)
		{
			Change(*Object);
		}
		else if (Roll < 50)
		{
			Server.Ids.Delete(Unit);
		}
		else if (Roll < 60 && Object)
		{
			static_cast<void>(Server.Net.SetVisible(Client.Peer, *Object, Random.Below(2) == 0)); // it may have left
		}
		else if (Roll < 80)
		{
			BOOST_REQUIRE(Server.Net.Send(FMove{{Unit}}) && Server.Net.Send(FPraise{{AnyUnit()}}));
		}
		else if (Roll < 90 && Client.Net.State() == EIdNetState::Connected)
		{
			BOOST_REQUIRE(Client.Net.Send(FMove{{Unit}}) && Client.Net.Send(FOrder{.Queue = {FNameId("Ram")}}));
		}
		else if (Roll < 99)
		{
			ComeOrGo(Client);
		}
		else
		{
			BOOST_REQUIRE(Random.Below(2) == 0 ? SaveToBytes(Server.Ids, Save) : LoadFromBytes(Server.Ids, Save));
		}
	}

	/** Everyone joins, and is shown everything. */
	void Settle()
	{
		Play(20);
		for (FMachine& Client : Clients)
		{
			if (Client.Net.State() != EIdNetState::Connected)
			{
				Client.Dial(Server);
				continue;
			}
			ForEachObject(Server.Ids,
				[&](FIdObject& Object) { BOOST_REQUIRE(Server.Net.SetVisible(Client.Peer, Object, true)); });
		}
		Play(20);
	}

	FIdRandom Random;
	std::vector<TId<IUnit>> Units;
	std::string Save;
};
} // namespace

BOOST_AUTO_TEST_CASE(EveryMatchOnABadNetworkEndsWithEqualChecksums)
{
	for (std::uint64_t Seed = 1; Seed <= 20; ++Seed)
	{
		BOOST_TEST_INFO_SCOPE("seed " << Seed);
		FSimulation Match(Seed);
		for (int Step = 0; Step < 500; ++Step)
		{
			Match.Step();
			Match.Play(Match.Random.Below(3) == 0 ? 1 : 0);
		}
		Match.Settle();
		BOOST_TEST(Match.Server.Net.Stats().DroppedPeers == 0U, Match.Server.Log);
		BOOST_TEST(Match.Server.Net.Stats().Delivered > 0U);
		for (const FMachine& Client : Match.Clients)
		{
			BOOST_TEST(Client.Net.Stats().DroppedPeers == 0U, Client.Log);
			BOOST_TEST(Match.Agrees(Client));
		}
	}
}
