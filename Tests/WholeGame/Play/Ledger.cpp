// What each of the server's frames entitles a client to.

#include "Checks.h"

namespace WholeGame
{
namespace
{
/** How a frame ends for one client. */
struct FVerdict
{
	FView Sure;     ///< What it sees, and the deleted objects that it saw as they were deleted.
	FView Possible; ///< Those, and the ones for which the design allows either.
};

/** Whether the client has a chest of the level depends on its own level, so none is due. */
bool IsChestSpot(const FRun& Run, FAnyId Id)
{
	const std::vector<FAnyId> Spots = ChestSpots(Run.Build);
	return std::find(Spots.begin(), Spots.end(), Id) != Spots.end();
}

/** For an object that the client sees at the end of the frame, or at its deletion. */
bool ComesIntoSight(const FRun& Run, const FLedger& Ledger, FAnyId Id)
{
	return Run.Frame.AtStart.contains(Id) && !Ledger.View.contains(Id);
}

/** A rule that is set after the unloading cannot be asked, so an object that had not changed can stay where it was. */
std::optional<ESight> SightOfUnloaded(FRun& Run, const FViewer& Viewer, FAnyId Id)
{
	const std::optional<ESight> Sight = Viewer.SightOf(Id, Run.Server().Expected.PlaceOf(Id));
	const bool bUnchanged = Run.Frame.Traces.at(Id).size() == 1 && Run.Frame.PlacesAtStart.contains(Id);
	if (!Sight && bUnchanged && Run.Frame.bSetsRule)
	{
		return Viewer.SightOf(Id, Run.Frame.PlacesAtStart.at(Id));
	}
	return Sight;
}

FVerdict VerdictOn(FRun& Run, const FPlayer& Client)
{
	const FExpectedWorld& Server = Run.Server().Expected;
	const FViewer& Viewer = Client.Viewer;
	FVerdict Verdict;
	Verdict.Sure = Verdict.Possible = Server.ViewOf(Viewer);
	for (const auto& [Id, Object] : Server.Objects)
	{
		// What has happened to an object before it was unloaded may go to those who would see it still.
		if (!Object.bAlive && IsReplicatedGroup(Id.Group()) && Run.Frame.Traces.contains(Id))
		{
			if (const std::optional<ESight> Sight = SightOfUnloaded(Run, Viewer, Id))
			{
				Verdict.Possible[Id] = *Sight;
			}
		}
	}
	for (const auto& [Id, Departed] : Server.Departed)
	{
		std::set<std::optional<ESight>> Sights;
		for (const FExpectedPlace& Place : Departed.Places)
		{
			Sights.insert(Viewer.SightOf(Id, Place));
		}
		for (const FAnyId Each : Departed.EndedInDestructor)
		{
			if (Run.Frame.PlacesAtStart.contains(Each))
			{
				Sights.insert(Viewer.SightOf(Id, Run.Frame.PlacesAtStart.at(Each)));
			}
		}
		if (const std::optional<ESight> Most = *Sights.rbegin())
		{
			Verdict.Possible[Id] = *Most;

			// One that comes into sight and is deleted in the same frame need not arrive.
			if (Sights.size() == 1 && !Departed.bUnsettled && !ComesIntoSight(Run, Client.Ledger, Id))
			{
				Verdict.Sure[Id] = *Most;
			}
		}
	}
	return Verdict;
}

void AllowValues(FLedger& Ledger, FAnyId Id, ESight Sight, const FTraces& Traces)
{
	Ledger.PublicNumbers[Id].insert({Traces.Health, Traces.Mood});
	if (Sight == ESight::AlsoPrivate)
	{
		Ledger.Savings[Id].insert(Traces.Savings);
		Ledger.Orders.insert(Traces.Orders);
	}
}

/** The sight that the client has of the object all through the frame, if that is known. */
std::optional<ESight> SteadySight(const FRun& Run, const FLedger& Ledger, FAnyId Id, ESight AtEnd)
{
	const bool bIsNew = !Run.Frame.AtStart.contains(Id);
	if (bIsNew || (Ledger.View.contains(Id) && Ledger.View.at(Id) == AtEnd))
	{
		return AtEnd;
	}
	return std::nullopt;
}

/** What the handler of a reliable message must find. */
std::map<FAnyId, FDueState> StatesAt(FRun& Run, const FLedger& Ledger, const FView& Sure, const FSentNews& News)
{
	std::map<FAnyId, FDueState> States;
	if (!News.World || Ledger.bAwaitsSnapshot)
	{
		return States;
	}
	const FExpectedWorld& Server = Run.Server().Expected;
	for (const auto& [Id, Sight] : Sure)
	{
		if (IsChestSpot(Run, Id) || Run.Frame.Unloaded.contains(Id))
		{
			continue;
		}
		if (!News.World->contains(Id))
		{
			States[Id] = {.bAlive = false};
		}
		else if (!ComesIntoSight(Run, Ledger, Id))
		{
			States[Id] = {true, News.World->at(Id), SteadySight(Run, Ledger, Id, Sight)};
		}
		else
		{
			States[Id] = {true, TracesOf(Server.Objects.at(Id).Values), Sight};
		}
	}
	return States;
}

void EnterNews(FRun& Run, FLedger& Ledger, const FVerdict& Verdict, const FSentNews& News)
{
	const bool bResolves = Verdict.Sure.contains(News.Unit) && !IsChestSpot(Run, News.Unit) &&
		!News.bUnitWasUnloadedSince && !Ledger.bAwaitsSnapshot;
	if (News.Delivery == EIdDelivery::Reliable && (!News.Unit || bResolves))
	{
		Ledger.DueNews.push_back({News.Serial, StatesAt(Run, Ledger, Verdict.Sure, News)});
	}
	else if (!News.Unit || !News.bToAll || Verdict.Possible.contains(News.Unit))
	{
		Ledger.PossibleNews.insert(News.Serial);
	}
}

void EnterFrame(FRun& Run, FPlayer& Client, const FVerdict& Verdict)
{
	for (const auto& [Id, Sight] : Verdict.Possible)
	{
		for (const FTraces& Traces : Run.Frame.Traces[Id])
		{
			AllowValues(Client.Ledger, Id, Sight, Traces);
		}
	}
	for (const FSentNews& News : Run.Frame.News)
	{
		if (News.Receivers.contains(Client.Viewer.Peer))
		{
			EnterNews(Run, Client.Ledger, Verdict, News);
		}
	}
}

void EnterFinishedFrame(FRun& Run, FPlayer& Client)
{
	const FExpectedWorld& Server = Run.Server().Expected;
	FLedger& Ledger = Client.Ledger;
	const FVerdict Verdict = VerdictOn(Run, Client);
	EnterFrame(Run, Client, Verdict);
	std::erase_if(Ledger.NeverOutOfSight,
		[&](FAnyId Id) { return !Ledger.LastValues.contains(Id) && !Verdict.Sure.contains(Id); });
	std::erase_if(Ledger.NeverOutOfSight, [&](FAnyId Id) { return Run.Frame.Unloaded.contains(Id); });
	for (const auto& [Id, Departed] : Server.Departed)
	{
		if (Verdict.Sure.contains(Id) && !Ledger.bAwaitsSnapshot && !Run.Frame.Unloaded.contains(Id))
		{
			const std::optional<ESight> Sight = SteadySight(Run, Ledger, Id, Verdict.Sure.at(Id));
			Ledger.LastValues[Id] = {true, TracesOf(Departed.Object.Values), Sight};
		}
	}
	Ledger.View = Verdict.Sure;
	std::erase_if(Ledger.View, [&](const auto& Entry) { return Server.Departed.contains(Entry.first); });
}

void FinishFrame(FRun& Run)
{
	FExpectedWorld& Server = Run.Server().Expected;
	NoteServersValues(Run);
	for (FPlayer* const Client : Run.JoinedClients())
	{
		EnterFinishedFrame(Run, *Client);
	}
	Server.Departed.clear();
	Run.Frame = {};
	for (const auto& Entry : Server.Objects)
	{
		Run.Frame.AtStart.insert(Entry.first);
		if (Entry.second.bAlive)
		{
			Run.Frame.PlacesAtStart[Entry.first] = Server.PlaceOf(Entry.first);
		}
	}
	NoteServersValues(Run);
}

void NoteTraces(FServerFrame& Frame, FAnyId Id, const FValues& Values)
{
	FTraces Traces = TracesOf(Values);
	std::vector<FTraces>& SoFar = Frame.Traces[Id];
	if (SoFar.empty() || SoFar.back() != Traces)
	{
		SoFar.push_back(std::move(Traces));
	}
}
} // namespace

FTraces TracesOf(const FValues& Values)
{
	const auto Number = [&Values](const char* Name) { return static_cast<int>(*Values.at(Name).As<std::int64_t>()); };
	return {Number("Health"), Number("Mood"), Number("Savings"), *Values.at("Orders").As<std::string>()};
}

void StartLedgers(FRun& Run)
{
	Run.Frame = {};
	FMachine& Server = *Run.Server().Machine;
	Server.BeforeSending = [&Run] { FinishFrame(Run); };
	Server.Line.OnPacket = [&Run](EIdPeer To, std::string_view Bytes) { CheckPacket(Run, To, Bytes); };
	for (FPlayer& Player : Run.Players)
	{
		if (!Run.IsServer(Player))
		{
			FMachine& Machine = *Player.Machine;
			Machine.OnArrival = [&](EEvent Event, const IUnit& Unit) { CheckArrival(Run, Player, Event, Unit); };
			Machine.OnNews = [&](int Serial, EIdDelivery Delivery) { CheckNews(Run, Player, Serial, Delivery); };
		}
	}
}

void NoteServersValues(FRun& Run)
{
	FExpectedWorld& Server = Run.Server().Expected;
	for (const auto& [Id, Object] : Server.Objects)
	{
		if (Object.bAlive)
		{
			NoteTraces(Run.Frame, Id, Object.Values);
		}
		else
		{
			Run.Frame.Unloaded.insert(Id);
		}
	}
	for (const auto& [Id, Departed] : Server.Departed)
	{
		if (Departed.Object.bAlive)
		{
			NoteTraces(Run.Frame, Id, Departed.Object.Values);
		}
	}
	for (FSentNews& News : Run.Frame.News)
	{
		News.bUnitWasUnloadedSince = News.bUnitWasUnloadedSince || Server.StateOf(News.Unit) == EIdState::Unloaded;
	}
}

void EnterUnfinishedFrame(FRun& Run, FPlayer& Client)
{
	// The client gets no object that it does not have. Of those that it has, it may get what it would see now.
	NoteServersValues(Run);
	FVerdict Verdict = VerdictOn(Run, Client);
	const auto IsNew = [&](const auto& Entry) { return !Client.Ledger.View.contains(Entry.first); };
	std::erase_if(Verdict.Sure, IsNew);
	std::erase_if(Verdict.Possible, IsNew);
	if (Run.Server().Expected.Rules.AreInUse() || Run.Server().Expected.bEverAssigned)
	{
		// No rule is asked before the tick, so the server holds back whatever a change can have moved.
		Verdict.Sure.clear();
	}
	EnterFrame(Run, Client, Verdict);
}

void RestartLedger(FRun& Run, FPlayer& Client)
{
	FLedger& Ledger = Client.Ledger;
	if (std::exchange(Ledger.bAwaitsSnapshot, false))
	{
		Ledger.Seen.clear();
	}
	Ledger.PublicNumbers.clear();
	Ledger.Savings.clear();
	Ledger.Orders.clear();
	Ledger.LastValues.clear();
	Ledger.NeverOutOfSight.clear();
	for (const auto& [Id, Sight] : Ledger.View)
	{
		AllowValues(Ledger, Id, Sight, TracesOf(Run.Server().Expected.Objects.at(Id).Values));
		Ledger.Seen.insert(Id);
		if (!IsChestSpot(Run, Id))
		{
			Ledger.NeverOutOfSight.insert(Id);
		}
	}
}
} // namespace WholeGame
