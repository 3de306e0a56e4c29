#pragma once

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

inline void Feed(FIdNet& Net, EIdPeer Peer, const FPackets& Packets)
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
