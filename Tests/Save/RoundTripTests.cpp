#include "Saving.h"
#include "ScratchFolder.h"

#include <cmath>
#include <limits>

BOOST_FIXTURE_TEST_SUITE(RoundTrips, Idable::Testing::FCampaignWorld)

using namespace Idable;
using namespace Idable::Testing;

BOOST_AUTO_TEST_CASE(ACampaignComesBackFromAFileAndSavesAsTheSameBytes)
{
	const FScratchFolder Folder;
	PlayCampaign(Ids);
	BOOST_TEST(SaveToFile(Ids, Folder.Path("Slot.sav"))->Objects == 5U);

	FCampaignWorld Later;
	const TIdResult<FIdSaveReport> Report = LoadFromFile(Later.Ids, Folder.Path("Slot.sav"));
	BOOST_TEST(Report->Objects == 5U);
	BOOST_TEST(Report->Warnings.empty());
	BOOST_CHECK(Saved(Later.Ids) == Saved(Ids));
	ExpectCampaign(Later.Ids);
	BOOST_TEST(FailsMentioning(LoadFromFile(Ids, Folder.Path("Gone.sav")), "Gone.sav"));
	BOOST_TEST(FailsWith(SaveToFile(Ids, Folder.Path("Gone/Slot.sav")), EIdError::FileSystem));
}

BOOST_AUTO_TEST_CASE(TheOrderOfDeclarationsRowsAndPackagesChangesNoByte)
{
	FBareWorld Other;
	Other.Ids.RegisterType<IFactory>().Property("Built", &IFactory::Built).Property("Queue", &IFactory::Queue);
	Other.Ids.RegisterType<IUnit>().Property("Target", &IUnit::Target).Property("Health", &IUnit::Health);
	Other.Ids.RegisterClass<FBarracks>().Property("Level", &FBarracks::Level);
	Other.Ids.RegisterClass<FSoldier>()
		.Property("Rank", &FSoldier::Rank)
		.Property("Home", &FSoldier::Home)
		.Property("Kind", &FSoldier::Kind)
		.Property("Spot", &FSoldier::Spot)
		.Property("Label", &FSoldier::Label);
	SetKinds(Other.Ids, {"Knight", "Vampire", "Archer"});
	AddPackages(Other.Ids, {"Marsh", "Frost"});
	PlayCampaign(Other.Ids);
	BOOST_CHECK(Saved(Other.Ids) == SavedCampaign());
}

BOOST_AUTO_TEST_CASE(SwappedRowsAndPackagesAreEachRemappedOnce)
{
	FArmyWorld Later;
	SetKinds(Later.Ids, {"Knight", "Archer"});
	AddPackages(Later.Ids, {"Marsh", "Frost"});
	BOOST_TEST(Load(Later.Ids, SavedCampaign()) == "");
	ExpectCampaign(Later.Ids);
}

BOOST_AUTO_TEST_CASE(AnEmptyWorldLoadsAsAnEmptyWorld)
{
	const std::string Empty = Saved(Ids);
	BOOST_REQUIRE(Ids.SpawnIn<FSoldier>(Perm));
	BOOST_TEST(Load(Ids, Empty) == "");
	BOOST_TEST(Ids.Count<IUnit>() == 0U);
}

BOOST_AUTO_TEST_CASE(AnArmyOfThousandsComesBackWhole)
{
	for (int Health = 0; Health < 5000; ++Health)
	{
		Ids.SpawnIn<FSoldier>(Perm)->Health = Health;
	}
	Load(Ids, Saved(Ids));
	int Next = 0;
	Ids.ForEach<IUnit>([&](const IUnit& Unit) { Next += Unit.Health == Next ? 1 : 0; });
	BOOST_TEST(Next == 5000);
}

struct FPatrol
{
	TId<IUnit> Leader;
	std::vector<FSpot> Route;

	static void DeclareFields(TIdFields<FPatrol>& Fields)
	{
		Fields.Property("Leader", &FPatrol::Leader).Property("Route", &FPatrol::Route);
	}
};

enum class EMood : std::int8_t
{
	Grim = -3,
	Calm,
};

struct FLedger : TIdSelf<FLedger>
{
	static void Declare(FIdSubsystem& Ids)
	{
		Ids.RegisterClass<FLedger>()
			.DefaultGroup(Perm)
			.Property("Open", &FLedger::bOpen)
			.Property("Mood", &FLedger::Mood)
			.Property("Debt", &FLedger::Debt)
			.Property("Seed", &FLedger::Seed)
			.Property("Rates", &FLedger::Rates)
			.Property("Pages", &FLedger::Pages)
			.Property("Patrols", &FLedger::Patrols)
			.Property("Gold", &FLedger::Gold, &FLedger::SetGold)
			.Property("Worth", &FLedger::Gold)
			.Property("Cursor", &FLedger::Cursor, EIdFlags::NotSaved);
	}

	int Gold() const { return Coppers / 100; }
	void SetGold(int Amount) { Coppers = Amount * 100; }

	bool bOpen = false;
	EMood Mood = EMood::Calm;
	std::int64_t Debt = 0;
	std::uint64_t Seed = 0;
	std::vector<double> Rates{9};
	std::vector<std::vector<std::string>> Pages;
	std::vector<FPatrol> Patrols;
	int Coppers = 0;
	int Cursor = 0;
};

BOOST_AUTO_TEST_CASE(EveryKindOfPropertyComesBackExactly)
{
	FLedger::Declare(Ids);
	FLedger& Old = *Ids.Spawn<FLedger>();
	Old.bOpen = true;
	Old.Mood = EMood::Grim;
	Old.Debt = std::numeric_limits<std::int64_t>::min();
	Old.Seed = std::numeric_limits<std::uint64_t>::max();
	Old.Rates = {0.1, -0.0, HUGE_VAL, std::nan("")};
	Old.Pages = {{}, {"", std::string("\0\xFF", 2)}};
	Old.Patrols = {{}, {Ids.SpawnIn<FSoldier>(Perm)->GetId(), {{1, 2}, {3, 4}}}};
	Old.SetGold(7);
	Old.Cursor = 5;

	FArmyWorld Later;
	FLedger::Declare(Later.Ids);
	BOOST_TEST(Load(Later.Ids, Saved(Ids)) == "");
	const auto& New = Get<FLedger>(Later.Ids, Old.GetId());
	BOOST_TEST((New.bOpen && New.Mood == EMood::Grim && New.Debt == Old.Debt && New.Seed == Old.Seed));
	BOOST_TEST_REQUIRE((New.Rates.size() == 4 && New.Patrols.size() == 2));
	BOOST_TEST((New.Rates[0] == 0.1 && std::signbit(New.Rates[1]) && std::isinf(New.Rates[2])));
	BOOST_TEST(std::isnan(New.Rates[3]));
	BOOST_CHECK(New.Pages == Old.Pages);
	BOOST_TEST((Later.Ids.Find(New.Patrols[1].Leader) && New.Patrols[1].Route.at(1).Y == 4));
	BOOST_TEST(New.Coppers == 700);
	BOOST_TEST(New.Cursor == 0);
}

BOOST_AUTO_TEST_CASE(AReplicaSavesOnlyItsPermLocalObjectsAndTheReferencesAmongThem)
{
	FArmyWorld Client(EIdRole::Replica);
	FSoldier Remote;
	FSoldier Placed;
	BOOST_REQUIRE(Client.Ids.Adopt(Remote, UnitId(Perm, 4)) && Client.Ids.Adopt(Placed, UnitId(EIdGroup::Base, 1)));
	FSoldier& Pet = *Client.Ids.SpawnIn<FSoldier>(EIdGroup::PermLocal);
	Pet.Target = Client.Ids.SpawnIn<FSoldier>(EIdGroup::PermLocal)->GetId();
	Pet.Home = Remote.GetId();
	std::string Bytes;
	BOOST_TEST(SaveToBytes(Client.Ids, Bytes)->Objects == 2U);

	Load(Client.Ids, Bytes);
	const auto& Loaded = Get<FSoldier>(Client.Ids, "Unit:PermLocal.1");
	BOOST_TEST(Client.Ids.Find(Loaded.Target) != nullptr);
	BOOST_TEST(!Loaded.Home);
	BOOST_TEST((Remote.IsRegistered() && Placed.IsRegistered()));

	Load(Ids, Bytes);
	BOOST_TEST(Ids.Count<IUnit>() == 2U);
	BOOST_TEST(Ids.SpawnIn<FSoldier>(Perm)->GetId() == UnitId(Perm, 1));
}

BOOST_AUTO_TEST_SUITE_END()
