// How the server decides who sees what, and its messages.
//
// The model leaves out a change of sight in the slot of a deletion, where its object is gone and the machine's is not.

#include "Actions.h"
#include "Checks.h"
#include "Draws.h"

#include <Idable/Reflection.h>

namespace WholeGame
{
namespace
{
/** Null if the player is not the server, has no client, or is in the slot of a deletion. */
FPlayer* PickClient(FRun& Run, const FPlayer& Player)
{
	const std::vector<FPlayer*> Clients = Run.JoinedClients();
	if (!Run.IsServer(Player) || Clients.empty() || Run.DeletionDepth > 0)
	{
		return nullptr;
	}
	return Run.OneOf(Clients);
}

/** One of the server's replicated objects that the game has finished setting up. */
FAnyId PickLiveReplicated(FRun& Run)
{
	const FExpectedWorld& Expected = Run.Server().Expected;
	return Run.PickObject(Run.Server(),
		[&](FAnyId Id, const FExpectedObject& Object)
		{ return Object.bAlive && IsReplicatedGroup(Id.Group()) && !Expected.BeingSetUp.contains(Id); });
}

void SetOnServer(FRun& Run, FAnyId Id, const FValues& Values)
{
	FPlayer& Server = Run.Server();
	Run.Note(Server, "sets " + ToString(Id) + ' ' + Describe(Values));
	SetValues(Server.Expected.Objects.at(Id), Values);
	const FSlotScope NoActionInSlots(Run, Server);
	Run.ExpectSuccess(Server, SetProperties(*Server.Machine->Ids.Find(Id), Server.Machine->ToRecord(Values)));
}

void SetRandomRule(FRun& Run)
{
	FPlayer& Server = Run.Server();
	FSightRules& Rules = Server.Expected.Rules;
	FIdNet& Net = Server.Machine->Net;
	const auto Offset = static_cast<int>(Run.Random.Below(AreaCount));
	const std::uint32_t Lot = Run.Random.Below(8);
	Run.Frame.bSetsRule = true;
	if (Lot < 3)
	{
		Run.Note(Server, "gives units areas, with the offset " + std::to_string(Offset));
		Rules.UnitOffset = Offset;
		Net.SetAreaRule<IUnit>([Offset](const IUnit& Unit) { return AreaAt(Unit.Health + Offset); });
	}
	else if (Lot < 5)
	{
		Run.Note(Server, "gives turrets areas, with the offset " + std::to_string(Offset));
		Rules.TurretOffset = Offset;
		Net.SetAreaRule<ITurret>([Offset](const ITurret& Turret) { return AreaAt(Turret.Charge + Offset); });
	}
	else if (Lot < 7)
	{
		Run.Note(Server, "lets units keep their parts private");
		Rules.bUnitsKeepParts = true;
		Net.SetPrivateRule<IUnit>([](const IUnit& Unit) { return KeepsPartsAt(Unit.Mood); });
	}
	else
	{
		Run.Note(Server, "lets turrets keep their parts private");
		Rules.bTurretsKeepParts = true;
		Net.SetPrivateRule<ITurret>([](const ITurret& Turret) { return KeepsPartsAt(Turret.Charge); });
	}
}

template <class TMessage>
TIdResult<> SendToOneOrAll(FIdNet& Net, const FSentNews& News)
{
	const TMessage Message{{News.Unit.As<IUnit>(), News.Serial}};
	if (News.bToAll)
	{
		return Net.Send(Message);
	}
	return Net.SendTo(*News.Receivers.begin(), Message);
}

std::map<FAnyId, FTraces> TracesOfLiveObjects(const FExpectedWorld& Expected)
{
	std::map<FAnyId, FTraces> Traces;
	for (const auto& [Id, Object] : Expected.Objects)
	{
		if (Object.bAlive)
		{
			Traces[Id] = TracesOf(Object.Values);
		}
	}
	return Traces;
}
} // namespace

bool MoveObject(FRun& Run, FPlayer& Player)
{
	const FAnyId Id = PickLiveReplicated(Run);
	if (!Run.IsServer(Player) || !Id)
	{
		return false;
	}
	FValues Values;
	for (const std::string Property : {"Health", "Mood", "Savings", "Orders", "Charge"})
	{
		if (Player.Expected.Objects.at(Id).Values.contains(Property) && Run.OneIn(2))
		{
			Values[Property] = RandomValue(Run, Player, Property);
		}
	}
	SetOnServer(Run, Id, Values);
	return true;
}

bool MakePart(FRun& Run, FPlayer& Player)
{
	const FAnyId Part = PickLiveReplicated(Run);
	const FAnyId Parent = PickLiveReplicated(Run);
	if (!Run.IsServer(Player) || !Part || !KnowsAllParentsOf(Run, Player, Parent))
	{
		return false;
	}
	if (Player.Expected.RefusalOf({Part, "Home", Parent}))
	{
		return false;
	}
	SetOnServer(Run, Part, {{"Home", Parent}});
	return true;
}

void SetFirstRules(FRun& Run)
{
	for (std::uint32_t Left = Run.Random.Below(6); Left > 0 && Run.bUsesRules; --Left)
	{
		SetRandomRule(Run);
	}
}

bool SetSightRule(FRun& Run, FPlayer& Player)
{
	if (!Run.bUsesRules || !PickClient(Run, Player))
	{
		return false;
	}
	SetRandomRule(Run);
	return true;
}

std::set<FIdArea> RandomAreas(FRun& Run)
{
	std::set<FIdArea> Areas;
	for (std::uint32_t Left = Run.Random.Below(2 * AreaCount); Left > 0; --Left)
	{
		Areas.insert(AreaAt(Run.Random.Below(AreaCount)));
	}
	return Areas;
}

void TellWatchedAreas(FRun& Run, const FPlayer& Client)
{
	std::string Text = "has " + Client.Name + " watch the areas";
	for (int Number = 0; Number < AreaCount; ++Number)
	{
		if (Client.Viewer.Watched.contains(AreaAt(Number)))
		{
			Text += ' ' + std::to_string(Number);
		}
	}
	Run.Note(Run.Server(), Text);

	// The list is not sorted, and can name an area twice.
	std::vector<FIdArea> Areas(Client.Viewer.Watched.rbegin(), Client.Viewer.Watched.rend());
	if (Areas.size() == 2)
	{
		Areas.push_back(Areas.front());
	}
	Run.ExpectSuccess(Run.Server(), Run.Server().Machine->Net.Watch(Client.Viewer.Peer, Areas));
}

bool WatchAreas(FRun& Run, FPlayer& Player)
{
	FPlayer* const Client = PickClient(Run, Player);
	if (!Client)
	{
		return false;
	}
	Client->Viewer.Watched = RandomAreas(Run);
	TellWatchedAreas(Run, *Client);
	return true;
}

bool AssignTree(FRun& Run, FPlayer& Player)
{
	const FPlayer* const Client = PickClient(Run, Player);
	std::map<FAnyId, EIdPeer>& Assigned = Player.Expected.Assigned;
	const bool bTakesBack = Run.OneIn(4);
	const FAnyId Id = Run.PickObject(Player,
		[&](FAnyId Each, const FExpectedObject&)
		{ return IsReplicatedGroup(Each.Group()) && (!bTakesBack || Assigned.contains(Each)); });
	if (!Client || !Id)
	{
		return false;
	}
	const FAnyId ById = Run.OneOf(Player.Expected.Objects.at(Id).Ids);
	EIdPeer Peer = EIdPeer::Server;
	if (bTakesBack)
	{
		Run.Note(Player, "takes back " + ToString(ById));
		Assigned.erase(Id);
	}
	else
	{
		Run.Note(Player, "assigns " + ToString(ById) + " to " + Client->Name);
		Peer = Client->Viewer.Peer;
		Assigned[Id] = Peer;
		Player.Expected.bEverAssigned = true;
	}
	Run.ExpectSuccess(Player, Player.Machine->Net.AssignClient(ById, Peer));
	return true;
}

bool HideOrShow(FRun& Run, FPlayer& Player)
{
	FPlayer* const Client = PickClient(Run, Player);
	if (!Client)
	{
		return false;
	}
	std::set<FAnyId>& Hidden = Client->Viewer.Hidden;
	const bool bShows = !Run.OneIn(3);
	const FAnyId Id = Run.PickObject(Player,
		[&](FAnyId Each, const FExpectedObject&)
		{ return IsReplicatedGroup(Each.Group()) && Hidden.contains(Each) == bShows; });
	if (!Id)
	{
		return false;
	}
	if (bShows)
	{
		Run.Note(Player, "shows " + ToString(Id) + " to " + Client->Name);
		Hidden.erase(Id);
	}
	else
	{
		Run.Note(Player, "hides " + ToString(Id) + " from " + Client->Name);
		Hidden.insert(Id);
	}
	FMachine& Machine = *Player.Machine;
	const FAnyId ById = Run.OneOf(Player.Expected.Objects.at(Id).Ids);
	const FIdObject* const Object = Machine.Ids.Find(Id);
	if (Object && Run.OneIn(2))
	{
		Run.ExpectSuccess(Player, Machine.Net.SetVisible(Client->Viewer.Peer, *Object, bShows));
	}
	else
	{
		Run.ExpectSuccess(Player, Machine.Net.SetVisible(Client->Viewer.Peer, ById, bShows));
	}
	return true;
}

void SendNewsAbout(FRun& Run, FAnyId Unit, EIdDelivery Delivery, const FPlayer* Client)
{
	FPlayer& Server = Run.Server();
	FSentNews News{++Run.LastNumber, Unit, Delivery, Client == nullptr};
	for (const FPlayer* const Each : Run.JoinedClients())
	{
		if (!Client || Each == Client)
		{
			News.Receivers.insert(Each->Viewer.Peer);
		}
	}
	if (Run.DeletionDepth == 0)
	{
		News.World = TracesOfLiveObjects(Server.Expected);
	}
	const bool bReliable = Delivery == EIdDelivery::Reliable;
	Run.Note(Server,
		(bReliable ? "sends message " : "sends the unreliable message ") + std::to_string(News.Serial) + " about " +
			ToString(Unit) + " to " + (Client ? Client->Name : "all"));
	Run.Frame.News.push_back(News);
	FIdNet& Net = Server.Machine->Net;
	Run.ExpectSuccess(Server, bReliable ? SendToOneOrAll<FPraise>(Net, News) : SendToOneOrAll<FRumour>(Net, News));
}

bool SendNews(FRun& Run, FPlayer& Player)
{
	if (!Run.IsServer(Player) || Run.JoinedClients().empty())
	{
		return false;
	}
	FAnyId Unit;
	if (!Run.OneIn(4))
	{
		Unit = PickLiveReplicated(Run);
	}
	const FPlayer* Client = nullptr;
	if (Run.OneIn(3))
	{
		Client = Run.OneOf(Run.JoinedClients());
	}
	SendNewsAbout(Run, Unit, Run.OneIn(4) ? EIdDelivery::Unreliable : EIdDelivery::Reliable, Client);
	return true;
}

bool StallOrResume(FRun& Run, FPlayer& Player)
{
	const FPlayer* const Client = PickClient(Run, Player);
	if (!Client)
	{
		return false;
	}
	std::set<EIdPeer>& Stalled = Player.Machine->Line.Stalled;
	if (Stalled.erase(Client->Viewer.Peer) > 0)
	{
		Run.Note(*Client, "acknowledges its backlog");
	}
	else
	{
		Run.Note(*Client, "falls far behind");
		Stalled.insert(Client->Viewer.Peer);
	}
	return true;
}

void CompareAssignments(FRun& Run)
{
	const FPlayer& Server = Run.Server();
	if (!Server.Expected.DeadTargets().empty())
	{
		// The parts of a destroyed object are about to go.
		return;
	}
	for (const auto& [Id, Object] : Server.Expected.Objects)
	{
		if (IsReplicatedGroup(Id.Group()) && Server.Expected.StateOf(Id) != EIdState::MissingPackage &&
			Server.Machine->Net.ClientOf(Object.Ids.back()) != Server.Expected.ClientOf(Id))
		{
			Run.Fail(Server, "The client of " + ToString(Id) + " is not the one that the model has.");
		}
	}
}
} // namespace WholeGame
