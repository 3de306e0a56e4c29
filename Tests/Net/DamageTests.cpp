#include "Recording.h"

namespace Idable::Testing
{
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
