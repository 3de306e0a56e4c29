// Who sees what: areas, assigned clients and private parts; the order of a frame; and clients that fall behind.

#include "Machines.h"

#include <Idable/Internal/Elsewhere.h>
#include <Idable/Links.h>
#include <Idable/Save.h>
#include <Idable/Trees.h>

namespace AreaTests
{
struct IRover : IIdable<IRover>
{
	int Cell = 0;
};

struct IFlyer : IIdable<IFlyer>
{
	int Lane = 0;
};

struct FHero : TIdObject<IRover>
{
	int Health = 100;
	int Gold = 50;
	bool bBackpackShut = false;
};

struct FGriffin : TIdObject<IFlyer, IRover>
{
};

struct FGear : TIdSelf<FGear>
{
	TIdLink<IRover> Bearer;
	int Charge = 0;
};

struct FWeather : TIdSelf<FWeather>
{
	std::string Forecast;
};

struct FShout
{
	TId<IRover> From{};
	int Serial = 0;

	static void DeclareFields(TIdFields<FShout>& Fields)
	{
		Fields.Property("From", &FShout::From).Property("Serial", &FShout::Serial);
	}
};

/** It is a base of its own so that it outlives the subsystem, whose shutdown still fires slots. */
struct FStory
{
	void Hear(const std::string& Event) { Story += (Story.empty() ? "" : ", ") + Event; }

	std::string Story;
};

struct FRealm : FStory, FBareMachine
{
	explicit FRealm(const FIdNetSettings& Settings = {}) : FBareMachine(Settings)
	{
		Ids.RegisterType<IRover>().Property("Cell", &IRover::Cell);
		Ids.RegisterType<IFlyer>().Property("Lane", &IFlyer::Lane);
		Ids.RegisterClass<FHero>()
			.DefaultGroup(EIdGroup::PermSync)
			.Property("Health", &FHero::Health)
			.Property("Gold", &FHero::Gold, EIdFlags::Private)
			.Property("BackpackShut", &FHero::bBackpackShut);
		Ids.RegisterClass<FGriffin>();
		Ids.RegisterClass<FGear>()
			.DefaultGroup(EIdGroup::PermSync)
			.Link("Bearer", &FGear::Bearer, EIdLink::PartOf)
			.Property("Charge", &FGear::Charge, EIdFlags::Private);
		Ids.RegisterClass<FWeather>().Property("Forecast", &FWeather::Forecast);
		BOOST_REQUIRE(Net.RegisterMessage<FShout>(EIdDirection::Both, EIdDelivery::Reliable,
			[this](const FShout& Shout, EIdPeer) { Hear("shout " + std::to_string(Shout.Serial)); }));
		Ids.OnRegistered<IRover>().connect([this](IRover& Rover) { Hear("come " + Describe(Rover)); });
		Ids.OnDeleting<IRover>().connect([this](IRover& Rover) { Hear("die " + Describe(Rover)); });
		Ids.OnUnloaded<IRover>().connect([this](TId<IRover>) { Hear("go"); });
	}

	static std::string Describe(IRover& Rover)
	{
		const FHero* const Hero = IdCast<FHero>(&Rover);
		return Hero ? std::to_string(Hero->Health) : "griffin";
	}

	FHero* Hero(const FHero& Servers) { return IdCast<FHero>(Ids.Find(Servers.GetId())); }
	EIdState StateOf(FAnyId Id) const { return Ids.Why(Id).State; }
};

/** Red watches cell 1, and Blue cell 2. */
struct FFoggyGame
{
	explicit FFoggyGame(const FIdNetSettings& Settings = {}) : Server(Settings), Red(Settings), Blue(Settings)
	{
		Server.Net.SetAreaRule<IRover>(
			[this](const IRover& Rover)
			{
				++Questions;
				return FIdArea(Rover.Cell);
			});
		BOOST_REQUIRE(Server.Net.Listen(Server.Transport));
		Red.Dial(Server);
		Blue.Dial(Server);
		Play();
		BOOST_REQUIRE(Server.Net.Watch(Red.Peer, {1}) && Server.Net.Watch(Blue.Peer, {2}));
		Play();
	}

	void Play(int Frames = 4)
	{
		for (; Frames > 0; --Frames)
		{
			Server.Frame();
			Red.Frame();
			if (!bBlueStalls)
			{
				Blue.Frame();
			}
		}
	}

	FHero& Enlist(int Cell)
	{
		FHero& Hero = *Server.Ids.Spawn<FHero>();
		Hero.Cell = Cell;
		return Hero;
	}

	FGear& Equip(const FHero& Hero)
	{
		FGear& Gear = *Server.Ids.Spawn<FGear>();
		BOOST_REQUIRE(Gear.Bearer.Set(Hero.GetId()));
		return Gear;
	}

	/** Blue stops reading, and its connection fills up. */
	void StallBlue()
	{
		bBlueStalls = true;
		Server.Ids.Spawn<FWeather>()->Forecast.assign(262100, 'r');
		Server.Ids.Spawn<FWeather>()->Forecast.assign(1000, 'r');
		Play(1);
	}

	void LetBlueCatchUp()
	{
		bBlueStalls = false;
		Play(6);
	}

	void Shout(int Serial, TId<IRover> From = {}) { BOOST_REQUIRE(Succeeds(Server.Net.Send(FShout{From, Serial}))); }
	bool Agrees(const FRealm& Client) const
	{
		return *Server.Net.ChecksumFor(Client.Peer) == WorldChecksum(Client.Ids);
	}

	int Questions = 0;
	bool bBlueStalls = false;
	FRealm Server;
	FRealm Red;
	FRealm Blue;
};

void Set(FIdObject& Object, const char* Property, const FIdValue& Value)
{
	BOOST_REQUIRE(Succeeds(SetProperties(Object, {{Property, Value}})));
}

BOOST_FIXTURE_TEST_SUITE(Areas, FFoggyGame)

BOOST_AUTO_TEST_CASE(AHeroAndHisGearPassFromOneClientsSightToAnothers)
{
	FHero& Hero = Enlist(1);
	const TId<FGear> Sword = Equip(Hero).GetId();
	const TId<FWeather> Weather = Server.Ids.Spawn<FWeather>()->GetId();
	Play();
	BOOST_TEST((Red.Ids.Find(Sword) && Red.Ids.Find(Weather) && Blue.Ids.Find(Weather)));
	BOOST_TEST((!Blue.Hero(Hero) && !Blue.Ids.Find(Sword)));

	Set(Hero, "Health", 70);
	Set(Hero, "Cell", 2);
	Play();
	BOOST_TEST(Red.Story == "come 100, go");
	BOOST_TEST(Red.StateOf(Sword) == EIdState::Unloaded);
	BOOST_TEST(Blue.Story == "come 70");
	BOOST_TEST(Server.Net.StatsFor(Blue.Peer)->Objects == 3U);
	BOOST_TEST((Agrees(Red) && Agrees(Blue)));
	BOOST_TEST(WorldChecksum(Red.Ids) != WorldChecksum(Blue.Ids));

	Hero.Delete();
	Play();
	BOOST_TEST(Red.StateOf(Sword) == EIdState::Deleted);
}

BOOST_AUTO_TEST_CASE(AWatchMovesWhileAHeroMovesTheOtherWay)
{
	FHero& Walker = Enlist(1);
	FHero& Sitter = Enlist(3);
	Play();
	Set(Walker, "Cell", 4);
	Set(Sitter, "Health", 5);
	BOOST_REQUIRE(Server.Net.Watch(Red.Peer, {3, 3}));
	Play();
	BOOST_TEST(Red.Story == "come 100, go, come 5");
	BOOST_TEST(Agrees(Red));
}

BOOST_AUTO_TEST_CASE(TheRuleIsAskedOnlyOfWhatHasAppearedOrChanged)
{
	FHero& Busy = Enlist(1);
	Enlist(1);
	Play();
	BOOST_TEST(Questions == 2);
	Set(Busy, "Health", 1);
	Set(Busy, "Gold", 1);
	Play();
	BOOST_TEST(Questions == 3);
}

BOOST_AUTO_TEST_CASE(TheFirstIdTypeWithARuleDecidesAndANewRuleAppliesAtOnce)
{
	FGriffin& Griffin = *Server.Ids.Spawn<FGriffin>();
	Griffin.Cell = 1;
	Griffin.Lane = 2;
	Play();
	Server.Net.SetAreaRule<IFlyer>([](const IFlyer& Flyer) { return Flyer.Lane; });
	Play();
	BOOST_TEST(Red.Story == "come griffin, go");
	BOOST_TEST(Blue.Story == "come griffin");
}

BOOST_AUTO_TEST_CASE(ARuleThatThrowsHidesOnlyThatObject)
{
	Server.Net.SetAreaRule<IRover>([](const IRover& Rover) { return std::array{0, 1}.at(FIdArea(Rover.Cell)); });
	FHero& Lost = Enlist(7);
	Enlist(1);
	Play();
	BOOST_TEST(Red.Ids.Count<IRover>() == 1U);
	BOOST_TEST(Mentions(Server.Log, "The rule threw"));
	Set(Lost, "Cell", 1);
	Play();
	BOOST_TEST(Red.Ids.Count<IRover>() == 2U);
}

BOOST_AUTO_TEST_CASE(PrivateValuesFollowTheAssignmentAndGoBackToTheirDefaults)
{
	FHero& Hero = Enlist(1);
	FGear& Wand = Equip(Hero);
	Hero.Gold = 900;
	Wand.Charge = 3;
	BOOST_REQUIRE(Server.Net.AssignClient(Hero.GetId(), Red.Peer) && Server.Net.Watch(Blue.Peer, {1}));
	Play();
	Set(Hero, "Gold", 901);
	Play();
	BOOST_TEST((Red.Hero(Hero)->Gold == 901 && Blue.Hero(Hero)->Gold == 50));
	BOOST_TEST((Red.Ids.Find(Wand.GetId())->Charge == 3 && Blue.Ids.Find(Wand.GetId())->Charge == 0));

	BOOST_REQUIRE(Server.Net.AssignClient(Wand.GetId(), Red.Peer) && Server.Net.AssignClient(Hero.GetId(), Blue.Peer));
	BOOST_TEST((Server.Net.ClientOf(Wand.GetId()) == Red.Peer));
	Set(Hero, "Gold", 902);
	Play();
	BOOST_TEST((Red.Hero(Hero)->Gold == 50 && Blue.Hero(Hero)->Gold == 902));
	BOOST_TEST((Red.Ids.Find(Wand.GetId())->Charge == 3 && Blue.Ids.Find(Wand.GetId())->Charge == 0));

	Server.Net.Kick(Red.Peer, "Time is up.");
	Play();
	BOOST_TEST(Blue.Ids.Find(Wand.GetId())->Charge == 3);
	BOOST_TEST(Agrees(Blue));
}

BOOST_AUTO_TEST_CASE(AShutBackpackShowsItsContentsOnlyToItsClient)
{
	Server.Net.SetPrivateRule<IRover>([](const IRover& Rover) { return IdCast<FHero>(&Rover)->bBackpackShut; });
	FHero& Hero = Enlist(1);
	const TId<FGear> Key = Equip(Hero).GetId();
	Hero.bBackpackShut = true;
	BOOST_REQUIRE(Server.Net.AssignClient(Hero.GetId(), Blue.Peer));
	Play();
	BOOST_TEST((Red.Hero(Hero) && !Red.Ids.Find(Key) && Blue.Ids.Find(Key)));
	Set(Hero, "BackpackShut", false);
	Play();
	BOOST_TEST(Red.Ids.Find(Key));
	BOOST_REQUIRE(Server.Net.SetVisible(Blue.Peer, Key, false));
	Play();
	BOOST_TEST((Blue.Hero(Hero) && !Blue.Ids.Find(Key)));
}

BOOST_AUTO_TEST_CASE(GearIsSeenByNoneWhileItsBearerIsUnloaded)
{
	FHero Statue;
	const TId<IRover> Plinth(EIdGroup::PermSync, 40);
	Statue.Cell = 1;
	BOOST_REQUIRE(Server.Ids.Adopt(Statue, Plinth));
	const TId<FGear> Torch = Equip(Statue).GetId();
	BOOST_REQUIRE(Server.Net.AssignClient(Plinth, Blue.Peer));
	Play();
	BOOST_REQUIRE(Server.Ids.Unload(Statue));
	Play();
	BOOST_TEST((!Red.Ids.Find(Torch) && !Blue.Ids.Find(Torch)));
	BOOST_REQUIRE(Server.Ids.Adopt(Statue, Plinth));
	Play();
	BOOST_TEST((Red.Ids.Find(Torch) && Blue.Ids.Find(Torch)));
}

BOOST_AUTO_TEST_CASE(AnAssignmentOutlastsParkingAndAWatchOutlastsALoad)
{
	const TId<IRover> Far = Enlist(9).GetId();
	const TId<IRover> Near = Enlist(1).GetId();
	BOOST_REQUIRE(Server.Net.AssignClient(Far, Red.Peer) && ParkTree(Server.Ids, Far));
	Play();
	BOOST_TEST((Server.Net.ClientOf(Far) == Red.Peer));
	BOOST_REQUIRE(UnparkTree(Server.Ids, Far));
	Play();
	BOOST_TEST(Red.Ids.Find(Far));

	std::string Save;
	BOOST_REQUIRE(SaveToBytes(Server.Ids, Save) && LoadFromBytes(Server.Ids, Save));
	Play();
	BOOST_TEST((!Server.Net.ClientOf(Far) && !Red.Ids.Find(Far) && Red.Ids.Find(Near)));
}

BOOST_AUTO_TEST_CASE(MessagesAboutWhatIsOutOfSightGoNeitherWay)
{
	FHero& Hero = Enlist(1);
	Play();
	Shout(1, Hero.GetId());
	BOOST_REQUIRE(Blue.Net.Send(FShout{Hero.GetId(), 2}) && Red.Net.Send(FShout{Hero.GetId(), 3}));
	Play();
	BOOST_TEST(Red.Story == "come 100, shout 1");
	BOOST_TEST(Blue.Net.Stats().Waiting == 0U);
	BOOST_TEST(Server.Story == "come 100, shout 3");
}

BOOST_AUTO_TEST_CASE(NewsOfADeadHeroDoesNotReachAClientThatNeverSawHim)
{
	FHero& Hero = Enlist(1);
	const TId<IRover> Id = Hero.GetId();
	Play();
	const std::uint64_t BytesBefore = Blue.Net.Stats().BytesReceived;
	Hero.Delete();
	Shout(1, Id);
	Play();
	Shout(2, Id);
	Play();
	BOOST_TEST(Blue.Net.Stats().BytesReceived == BytesBefore);
	BOOST_TEST(Blue.Net.Stats().Waiting == 0U);
}

BOOST_AUTO_TEST_CASE(AnAliasPassesFromAHeroOutOfSightToOneInSightAndBack)
{
	FHero& King = Enlist(1);
	FHero& Heir = Enlist(1);
	BOOST_REQUIRE(Server.Ids.SetAlias(King.GetId(), "Ruler"));
	Play();
	Set(King, "Cell", 5);
	Play();
	BOOST_REQUIRE(Server.Ids.SetAlias(King.GetId(), "") && Server.Ids.SetAlias(Heir.GetId(), "Ruler"));
	Play();
	BOOST_TEST(Red.Ids.FindAlias<IRover>("Ruler") == Heir.GetId());

	BOOST_REQUIRE(Server.Ids.SetAlias(Heir.GetId(), "") && Server.Ids.SetAlias(King.GetId(), "Ruler"));
	Set(Heir, "Cell", 5);
	Set(King, "Cell", 1);
	Play();
	BOOST_TEST(Red.Ids.FindAlias<IRover>("Ruler") == King.GetId());
}

BOOST_AUTO_TEST_CASE(ADeepValueAndAPrivateLinkCostNoClientItsConnection)
{
	struct FSpy : TIdSelf<FSpy>
	{
		FIdValue Notes;
		TIdLink<IRover> Master;
	};
	FRealm Host;
	FRealm Guest;
	for (FRealm* const Each : {&Host, &Guest})
	{
		Each->Ids.RegisterClass<FSpy>()
			.Property("Notes", &FSpy::Notes)
			.Link("Master", &FSpy::Master, EIdLink::PartOf, EIdFlags::Private);
	}
	BOOST_REQUIRE(Host.Net.Listen(Host.Transport));
	Guest.Dial(Host);
	const auto PlayOn = [&]
	{
		for (int Frame = 0; Frame < 4; ++Frame)
		{
			Host.Frame();
			Guest.Frame();
		}
	};
	FHero& Hero = *Host.Ids.Spawn<FHero>();
	FSpy& Spy = *Host.Ids.Spawn<FSpy>();
	BOOST_REQUIRE(Spy.Master.Set(Hero.GetId()));
	for (int Depth = 0; Depth < 200; ++Depth)
	{
		Spy.Notes = FIdList{std::move(Spy.Notes), 1};
	}
	PlayOn();
	BOOST_TEST_REQUIRE(Guest.Net.State() == EIdNetState::Connected, Guest.Net.Reason());
	BOOST_TEST(!ParentOf(Guest.Ids, Spy.GetId()));
	BOOST_REQUIRE(Host.Net.AssignClient(Hero.GetId(), Guest.Peer));
	PlayOn();
	BOOST_TEST(ParentOf(Guest.Ids, Spy.GetId()) == Hero.GetId());
	BOOST_REQUIRE(Host.Net.AssignClient(Hero.GetId(), EIdPeer::Server));
	PlayOn();
	BOOST_TEST(!ParentOf(Guest.Ids, Spy.GetId()));
	BOOST_TEST(PartsOf(Guest.Ids, Hero.GetId()).empty());
}

BOOST_AUTO_TEST_CASE(CallsThatMakeNoSenseSayWhy)
{
	const TId<IRover> Dead = Enlist(1).GetId();
	const TId<IRover> Local = Server.Ids.SpawnIn<FHero>(EIdGroup::TempLocal)->GetId();
	Server.Ids.Delete(Dead);
	BOOST_TEST(FailsWith(Server.Net.AssignClient(Dead, Red.Peer), EIdError::NotFound));
	BOOST_TEST(FailsWith(Server.Net.SetVisible(Red.Peer, Dead, false), EIdError::NotFound));
	BOOST_TEST(FailsWith(Server.Net.AssignClient(Local, Red.Peer), EIdError::WrongGroup));
	BOOST_TEST(FailsWith(Server.Net.Watch(EIdPeer{77}, {1}), EIdError::Network));
	BOOST_TEST(FailsWith(Red.Net.Watch(Red.Peer, {1}), EIdError::NotAuthority));
	BOOST_TEST(FailsWith(Red.Net.ChecksumFor(Red.Peer), EIdError::NotAuthority));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(OrderOfAFrame, FFoggyGame)

BOOST_AUTO_TEST_CASE(AMessageDoesNotSendOutASpyBeforeHeIsHidden)
{
	FHero& Spy = Enlist(1);
	FHero& Scout = Enlist(1);
	Shout(1);
	BOOST_REQUIRE(Server.Net.SetVisible(Red.Peer, Spy, false));
	Scout.Cell = 5;
	Play();
	BOOST_TEST(Red.Story == "shout 1");
}

BOOST_AUTO_TEST_CASE(AHerosLastWoundArrivesBeforeHisDeathUnlessHeLeavesSight)
{
	FHero& Fallen = Enlist(1);
	FHero& Fled = Enlist(1);
	Play();
	Red.Story.clear();
	Set(Fallen, "Health", 0);
	Fallen.Delete();
	Set(Fled, "Health", 1);
	Set(Fled, "Cell", 5);
	Fled.Delete();
	Play();
	BOOST_TEST(Red.Story == "die 0, die 100");
	BOOST_TEST(Blue.Story == "");
}

BOOST_AUTO_TEST_CASE(HisLastWoundAlsoArrivesInAFrameThatGetsANewRule)
{
	FHero& Fallen = Enlist(1);
	Play();
	Red.Story.clear();
	Server.Net.SetAreaRule<IFlyer>([](const IFlyer& Flyer) { return Flyer.Lane; });
	Set(Fallen, "Health", 0);
	Fallen.Delete();
	Play();
	BOOST_TEST(Red.Story == "die 0");
	BOOST_TEST(Blue.Story == "");
}

BOOST_AUTO_TEST_CASE(AMessageDoesNotGiveAwayWhereAHeroHasFledBeforeHeIsParkedOrDestroyed)
{
	FHero& Parked = Enlist(1);
	auto Destroyed = std::make_unique<FHero>();
	Destroyed->Cell = 1;
	BOOST_REQUIRE(Server.Ids.Register(*Destroyed));
	Play();
	Red.Story.clear();
	Red.Ids.OnChanged<IRover>().connect([this](IRover& Rover) { Red.Hear("cell " + std::to_string(Rover.Cell)); });
	Set(Parked, "Cell", 5);
	Set(*Destroyed, "Cell", 6);
	Shout(1);
	BOOST_REQUIRE(ParkTree(Server.Ids, Parked.GetId()));
	Destroyed.reset();
	Play();
	BOOST_TEST(Red.Story == "shout 1, go, die 100");
}

BOOST_AUTO_TEST_CASE(UnloadingAdoptingAndHidingInOneFrameLeavesNoGhost)
{
	FHero Hero;
	Hero.Cell = 1;
	BOOST_REQUIRE(Server.Ids.Register(Hero));
	const TId<IRover> Id = Hero.GetId();
	Play();
	BOOST_REQUIRE(Server.Ids.Unload(Hero) && Server.Ids.Adopt(Hero, Id) && Server.Net.SetVisible(Red.Peer, Id, false));
	Play();
	BOOST_TEST(Red.StateOf(Id) == EIdState::Unloaded);
	Hero.Delete();
	Play();
	BOOST_TEST(Red.StateOf(Id) == EIdState::Deleted);
}

BOOST_AUTO_TEST_CASE(AFarewellArrivesBeforeAKickOrALoadButBringsNoNewObject)
{
	std::string Save;
	BOOST_REQUIRE(SaveToBytes(Server.Ids, Save));
	Enlist(1);
	Enlist(2);
	Shout(1);
	Server.Net.Kick(Red.Peer, "Goodbye.");
	BOOST_REQUIRE(LoadFromBytes(Server.Ids, Save));
	Shout(2);
	Play();
	BOOST_TEST(Red.Story == "shout 1");
	BOOST_TEST(Blue.Story == "shout 1, shout 2");
}

BOOST_AUTO_TEST_CASE(ALoadSendsNoChangeOfGearWhoseBearerHasJustLeftTheClientsSight)
{
	std::string Save;
	BOOST_REQUIRE(SaveToBytes(Server.Ids, Save));
	FHero& Leaver = Enlist(1);
	FHero& Stayer = Enlist(1);
	FGear Sword;
	FGear Shield;
	BOOST_REQUIRE(Server.Ids.Register(Sword) && Sword.Bearer.Set(Leaver.GetId()));
	BOOST_REQUIRE(Server.Ids.Register(Shield) && Shield.Bearer.Set(Stayer.GetId()));
	Play();
	std::vector<TId<FGear>> Changed;
	const boost::signals2::scoped_connection Listening =
		Red.Ids.OnChanged<FGear>().connect([&](const FGear& Gear) { Changed.push_back(Gear.GetId()); });
	const std::vector Expected{Shield.GetId()};

	Set(Leaver, "Cell", 2);
	Sword.MarkChanged();
	Shield.MarkChanged();
	Shout(1);
	BOOST_REQUIRE(LoadFromBytes(Server.Ids, Save));
	Play();
	BOOST_TEST((Changed == Expected));
}

BOOST_AUTO_TEST_CASE(ARuleCanStopTheServerAsALoadBegins)
{
	std::string Save;
	BOOST_REQUIRE(SaveToBytes(Server.Ids, Save));
	Enlist(1);
	Server.Net.SetAreaRule<IRover>(
		[this](const IRover& Rover)
		{
			Server.Net.Disconnect();
			return Rover.Cell;
		});
	BOOST_REQUIRE(LoadFromBytes(Server.Ids, Save));
	Play();
	BOOST_TEST(Red.Net.Reason() == "The server has stopped.");
	BOOST_TEST(Server.Ids.Count<IRover>() == 0U);
}

BOOST_AUTO_TEST_CASE(ARuleCanStopTheServerWhileAHeroIsBeingDeleted)
{
	FHero& Hero = Enlist(1);
	Play();
	Server.Net.SetAreaRule<IRover>(
		[this](const IRover& Rover)
		{
			Server.Net.Disconnect();
			return Rover.Cell;
		});
	Set(Hero, "Health", 0);
	Hero.Delete();
	Play();
	BOOST_TEST(Red.Net.Reason() == "The server has stopped.");
	BOOST_TEST(Server.Ids.Count<IRover>() == 0U);
}

BOOST_AUTO_TEST_CASE(AGetterThatDeletesSendsAndKicksBreaksNothing)
{
	struct FImp : TIdSelf<FImp>
	{
	};
	std::function<void()> Mischief;
	FRealm Host;
	FRealm Guest;
	FRealm Victim;
	for (FRealm* const Each : {&Host, &Guest, &Victim})
	{
		Each->Ids.RegisterClass<FImp>().Property(
			"Mood",
			[&](const FImp&)
			{
				if (Mischief)
				{
					std::exchange(Mischief, nullptr)();
				}
				return 1;
			},
			[](FImp&, int) {});
	}
	BOOST_REQUIRE(Host.Net.Listen(Host.Transport));
	Guest.Dial(Host);
	Victim.Dial(Host);
	const auto PlayOn = [&]
	{
		for (int Frame = 0; Frame < 4; ++Frame)
		{
			Host.Frame();
			Guest.Frame();
			Victim.Frame();
		}
	};
	PlayOn();
	FHero& Hero = *Host.Ids.Spawn<FHero>();
	BOOST_REQUIRE(Host.Ids.Spawn<FImp>());
	Mischief = [&]
	{
		Hero.Delete();
		BOOST_REQUIRE(Host.Ids.Spawn<FWeather>() && Host.Net.Send(FShout{{}, 1}));
		Host.Net.Kick(Victim.Peer, "An imp did it.");
	};
	PlayOn();
	BOOST_TEST(Mentions(Guest.Story, "shout 1"));
	BOOST_TEST(Mentions(Victim.Net.Reason(), "An imp did it."));
	BOOST_TEST(WorldChecksum(Guest.Ids) == WorldChecksum(Host.Ids));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(SlowClients)

BOOST_AUTO_TEST_CASE(OneThatStallsGetsOnlyTheLatestValuesAndIsNotDropped)
{
	FFoggyGame Game({.MaxUnsentBytes = 500});
	FHero& Runner = Game.Enlist(2);
	FHero& Doomed = Game.Enlist(2);
	Game.Play();
	Game.StallBlue();
	int Changes = 0;
	Game.Blue.Ids.OnChanged<IRover>().connect([&](IRover&) { ++Changes; });
	for (int Frame = 1; Frame <= 1000; ++Frame)
	{
		Set(Runner, "Health", Frame);
		Game.Play(1);
	}
	Set(Doomed, "Health", 0);
	Game.Play(1);
	Doomed.Delete();
	Game.Play(1);
	BOOST_TEST(Game.Server.Net.StatsFor(Game.Blue.Peer)->BacklogBytes > 262144U);

	Game.LetBlueCatchUp();
	BOOST_TEST(Game.Blue.Story == "come 100, come 100, die 0");
	BOOST_TEST(Game.Blue.Hero(Runner)->Health == 1000);
	BOOST_TEST(Changes == 2);
	BOOST_TEST(Game.Server.Net.StatsFor(Game.Blue.Peer)->BacklogBytes == 0U);
	BOOST_TEST(Game.Agrees(Game.Blue));
}

BOOST_FIXTURE_TEST_CASE(ChangesMergeOnlyBetweenReliableMessages, FFoggyGame)
{
	FHero& Hero = Enlist(2);
	Play();
	StallBlue();
	Blue.Ids.OnChanged<IRover>().connect([this](IRover& Rover) { Blue.Hear(FRealm::Describe(Rover)); });
	for (int Health = 1; Health <= 6; ++Health)
	{
		Set(Hero, "Health", Health);
		if (Health == 3)
		{
			Shout(1);
			Set(Hero, "Health", 33);
		}
		Play(1);
	}
	LetBlueCatchUp();
	BOOST_TEST(Blue.Story == "come 100, 3, shout 1, 6");
}

BOOST_FIXTURE_TEST_CASE(PrivateValuesThatWereNeverSentAreNotSentAfterTheyAreLost, FFoggyGame)
{
	FHero& Hero = Enlist(2);
	BOOST_REQUIRE(Server.Net.AssignClient(Hero.GetId(), Blue.Peer));
	Hero.Gold = 60;
	Play();
	StallBlue();
	Set(Hero, "Gold", 70);
	Play(1);
	BOOST_REQUIRE(Server.Net.AssignClient(Hero.GetId(), EIdPeer::Server));
	Play(1);
	LetBlueCatchUp();
	BOOST_TEST(Blue.Hero(Hero)->Gold == 50);
}

BOOST_FIXTURE_TEST_CASE(ItsLevelsHeroGetsHisLastValuesThoughHeComesAndDiesInTheStall, FFoggyGame)
{
	const TId<IRover> Id(EIdGroup::Base, 1);
	FHero Original;
	FHero OfBluesLevel;
	BOOST_REQUIRE(Blue.Ids.Adopt(OfBluesLevel, Id));
	Play();
	StallBlue();
	Original.Cell = 2;
	Original.Health = 7;
	BOOST_REQUIRE(Server.Ids.Adopt(Original, Id));
	Play(1);
	Original.Delete();
	Play(1);
	LetBlueCatchUp();
	BOOST_TEST(Mentions(Blue.Story, "die 7"));
}

BOOST_FIXTURE_TEST_CASE(OneThatStallsThroughTwoLoadsGetsItsMessagesAndTheLastWorld, FFoggyGame)
{
	const TId<IRover> Id = Enlist(2).GetId();
	std::string Save;
	BOOST_REQUIRE(SaveToBytes(Server.Ids, Save));
	Play();
	StallBlue();
	for (int Load = 1; Load <= 2; ++Load)
	{
		Set(*IdCast<FHero>(Server.Ids.Find(Id)), "Health", Load);
		Play(1);
		Shout(Load);
		BOOST_REQUIRE(LoadFromBytes(Server.Ids, Save));
		Play(1);
	}
	Set(*IdCast<FHero>(Server.Ids.Find(Id)), "Health", 3);
	LetBlueCatchUp();
	BOOST_TEST(Blue.Story == "come 100, shout 1, die 1, come 3, shout 2");
	BOOST_TEST(Agrees(Blue));
}

BOOST_AUTO_TEST_CASE(DeletionsThatPileUpDropItAndItLearnsWhyBehindItsBacklog)
{
	FFoggyGame Game({.MaxUnsentBytes = 2000});
	for (int Count = 0; Count < 4; ++Count)
	{
		Game.Server.Ids.Spawn<FWeather>()->Forecast.assign(250000, 'r');
	}
	Game.StallBlue();
	for (int Frame = 0; Frame < 501; ++Frame)
	{
		BOOST_TEST_REQUIRE(Game.Server.Net.Clients().size() == 2U);
		Game.Enlist(2).Delete();
		Game.Play(1);
	}
	BOOST_TEST(Game.Server.Net.Clients() == std::vector{Game.Red.Peer});
	Game.LetBlueCatchUp();
	BOOST_TEST(Mentions(Game.Blue.Net.Reason(), "MaxUnsentBytes"));
}

BOOST_AUTO_TEST_CASE(AHealthyOneSurvivesABurstOfManyTimesTheLimit)
{
	FFoggyGame Game({.MaxUnsentBytes = 1000});
	for (int Count = 0; Count < 8; ++Count)
	{
		Game.Server.Ids.Spawn<FWeather>()->Forecast.assign(200000, '\xFF');
		Game.Shout(Count);
	}
	Game.Play(10);
	BOOST_TEST(Mentions(Game.Blue.Story, "shout 7"));
	BOOST_TEST(Game.Agrees(Game.Blue));
}

BOOST_FIXTURE_TEST_CASE(AHeroWhoLeavesTheServerIsHiddenAndOthersHearNothingOfHim, FFoggyGame)
{
	FHero& Hero = Enlist(1);
	const TId<IRover> Id = Hero.GetId();
	const std::vector<FAnyId> Tree{Id, Equip(Hero).GetId()};
	BOOST_REQUIRE(Server.Ids.SetAlias(Id, "Champion"));
	Play();
	Shout(1, Id);
	BOOST_REQUIRE(Detail::SendElsewhere(Server.Ids, Tree));
	Play();
	BOOST_TEST(Red.Story == "come 100, shout 1, go");
	BOOST_TEST((Red.StateOf(Tree[0]) == EIdState::Unloaded && Red.StateOf(Tree[1]) == EIdState::Unloaded));
	BOOST_TEST(!Red.Ids.FindAlias("Champion"));

	BOOST_TEST(Detail::NoteDeletedElsewhere(Server.Ids, Id));
	Play();
	BOOST_TEST(Red.StateOf(Id) == EIdState::Deleted);
	BOOST_TEST(Blue.Story == "");
	BOOST_TEST(Blue.StateOf(Id) == EIdState::NotReceived);
	BOOST_TEST((Agrees(Red) && Agrees(Blue)));
}

BOOST_AUTO_TEST_CASE(SnapshotsOfALargeWorldTakeTurnsAndMessagesWaitForThem)
{
	constexpr std::size_t Crowd = 21;
	FRealm Server;
	std::list<FRealm> Clients;
	Server.Net.SetAreaRule<IRover>([](const IRover& Rover) { return Rover.Cell; });
	BOOST_REQUIRE(Server.Net.Listen(Server.Transport));
	for (int Count = 0; Count < 20000; ++Count)
	{
		Server.Ids.Spawn<FGriffin>()->Cell = 1;
	}
	Server.Net.SetHooks({.Joined = [&](EIdPeer Client) { BOOST_REQUIRE(Server.Net.SendTo(Client, FShout{{}, 1})); }});
	while (Clients.size() < Crowd)
	{
		Clients.emplace_back().Dial(Server);
		Clients.back().Frame();
	}
	const auto CountWelcomed = [&]
	{
		std::size_t Count = 0;
		Server.Frame();
		for (FRealm& Client : Clients)
		{
			Client.Frame();
			BOOST_TEST((Client.Story == "shout 1") == (Client.Net.State() == EIdNetState::Connected));
			Count += Client.Story.empty() ? 0U : 1U;
		}
		return Count;
	};
	BOOST_TEST(CountWelcomed() < Crowd);
	BOOST_TEST(CountWelcomed() == Crowd);
}

BOOST_AUTO_TEST_SUITE_END()
} // namespace AreaTests
