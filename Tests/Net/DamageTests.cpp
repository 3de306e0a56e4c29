#include "Machines.h"

namespace Idable::Testing
{
using FPackets = std::vector<FMemoryTransport::FPacket>;

/** A short match with every kind of traffic, and a record of what each side sent. */
struct FRecordedMatch : FMatch
{
	FRecordedMatch()
	{
		Server.Transport.Recording.emplace();
		Player.Transport.Recording.emplace();
		FSoldier& Guard = Recruit();
		FBarracks& Barracks = *Server.Ids.SpawnIn<FBarracks>(EIdGroup::PermSync);
		Barracks.Built = {Guard.GetId()};
		Server.Ids.Delete(PlaceByName(Server.Ids, "Soldier", {}, EIdGroup::FirstPackage, 3)->front());
		Join(Player);
		const FOrder Order{
			1, {FNameId("Ram")}, {Guard.GetId()}, KindNamed(Server.Ids, "Knight"), Guard.GetId(), {}, "Go"};
		for (FIdNet* Net : {&Server.Net, &Player.Net})
		{
			BOOST_REQUIRE(Net->Send(Order) && Net->Send(FMove{{Guard.GetId(), 2}}));
		}
		FSoldier& Doomed = Recruit();
		BOOST_REQUIRE(SetProperties(Guard, {{"Kind", "Archer"}, {"Label", "Gate"}}));
		BOOST_REQUIRE(Server.Net.SetVisible(Player.Peer, Barracks, false));
		Play();
		Doomed.Delete();
		BOOST_REQUIRE(Server.Net.SetVisible(Player.Peer, Barracks, true));
		Play();
		FromServer = *std::exchange(Server.Transport.Recording, {});
		FromPlayer = *std::exchange(Player.Transport.Recording, {});
	}

	FMachine& Player = Clients.emplace_back();
	FPackets FromServer;
	FPackets FromPlayer;
};

/** Calls Replay with each packet cut at each byte, with each byte changed in three ways, and on the wrong channel. */
void ForEachDamage(FPackets Packets, const std::function<void(const FPackets&)>& Replay)
{
	for (FMemoryTransport::FPacket& Packet : Packets)
	{
		const FMemoryTransport::FPacket Whole = Packet;
		for (std::size_t At = 0; At < Whole.Bytes.size(); ++At)
		{
			Packet.Bytes = Whole.Bytes.substr(0, At);
			Replay(Packets);
			Packet = Whole;
			for (const int Flipped : {0x01, 0x80, 0x7E})
			{
				Packet.Bytes[At] = static_cast<char>(Whole.Bytes[At] ^ Flipped);
				Replay(Packets);
			}
		}
		Packet = {
			Whole.Bytes, Whole.Delivery == EIdDelivery::Reliable ? EIdDelivery::Unreliable : EIdDelivery::Reliable};
		Replay(Packets);
		Packet = Whole;
	}
}

void Feed(FIdNet& Net, EIdPeer Peer, const FPackets& Packets)
{
	Net.PeerConnected(Peer);
	for (const auto& [Bytes, Delivery] : Packets)
	{
		const std::vector<char> Exact(Bytes.begin(), Bytes.end()); // so that a sanitizer sees a read past the end
		Net.Receive(Peer, {Exact.data(), Exact.size()}, Delivery);
		Net.Tick(0);
	}
}
} // namespace Idable::Testing

BOOST_FIXTURE_TEST_SUITE(Damage, FRecordedMatch)

BOOST_AUTO_TEST_CASE(NoDamagedPacketTouchesTheServersWorld)
{
	const std::uint64_t Before = WorldChecksum(Server.Ids);
	std::uint64_t Strangers = 100;
	const auto Replay = [&](const FPackets& Packets)
	{
		const auto Stranger = static_cast<EIdPeer>(++Strangers);
		Feed(Server.Net, Stranger, Packets);
		Server.Net.PeerDisconnected(Stranger, "It left.");
	};
	Server.Heard.clear();
	Replay(FromPlayer);
	BOOST_TEST_REQUIRE(Server.Heard.size() == 2U);
	ForEachDamage(FromPlayer, Replay);
	BOOST_TEST(WorldChecksum(Server.Ids) == Before);
	BOOST_TEST(Server.Net.Stats().DroppedPeers > 0U);
	Recruit();
	Play();
	BOOST_TEST(Agrees(Player));
}

BOOST_AUTO_TEST_CASE(NoDamagedPacketBreaksAClient)
{
	FMachine& Victim = Clients.emplace_back();
	const auto Replay = [&](const FPackets& Packets)
	{
		Victim.Net.Disconnect();
		Victim.Ids.Tick();
		BOOST_REQUIRE(Victim.Net.Connect(Victim.Transport));
		Feed(Victim.Net, EIdPeer::Server, Packets);
		BOOST_REQUIRE(Succeeds(Victim.Ids.Validate()));
	};
	Replay(FromServer);
	BOOST_TEST_REQUIRE(Agrees(Victim));
	ForEachDamage(FromServer, Replay);
	Victim.Net.Disconnect();
	BOOST_TEST(Agrees(Join(Victim)));
}

BOOST_AUTO_TEST_CASE(AClientThatSpeaksAsAServerOrSendsAnOversizedPacketIsDropped)
{
	const std::uint64_t Before = WorldChecksum(Server.Ids);
	FromServer.push_back({std::string(IIdTransport::MaxPacketBytes + 1, '\0')});
	for (const auto& [Bytes, Delivery] : FromServer)
	{
		Join().Transport.SendPacket(EIdPeer::Server, Bytes, Delivery);
		Play();
	}
	BOOST_TEST(Server.Net.Stats().DroppedPeers >= FromServer.size() - 1); // the unreliable message may go both ways
	BOOST_TEST(WorldChecksum(Server.Ids) == Before);
	BOOST_TEST(Agrees(Player));
}

BOOST_AUTO_TEST_SUITE_END()
