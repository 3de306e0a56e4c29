#include "Saving.h"

BOOST_FIXTURE_TEST_SUITE(MissingMods, Idable::Testing::FCampaignWorld)

using namespace Idable;
using namespace Idable::Testing;

BOOST_AUTO_TEST_CASE(ModsThatComeBackInTheOtherOrderFindAllTheirObjects)
{
	FArmyWorld Without;
	SetKinds(Without.Ids, {"Peasant", "Archer"});
	AddPackages(Without.Ids, {"Dunes"});
	PlaceSoldier(Without.Ids, "Dunes", 7);
	const std::string Warnings = Load(Without.Ids, SavedCampaign());
	for (const char* Name : {"Frost", "Marsh", "Knight"})
	{
		BOOST_TEST(Mentions(Warnings, Name));
	}
	const auto& Captain = Get<FSoldier>(Without.Ids, "Unit:PermSync.1");
	BOOST_TEST(!Without.Ids.Find(Captain.Target));
	BOOST_TEST(Without.Ids.Why(Captain.Target).State == EIdState::MissingPackage);
	BOOST_CHECK(Captain.Kind != KindNamed(Without.Ids, "Archer") && Captain.Kind != KindNamed(Without.Ids, "Peasant"));

	FArmyWorld Restored;
	SetKinds(Restored.Ids, {"Knight", "Archer"});
	AddPackages(Restored.Ids, {"Marsh", "Frost"});
	Load(Restored.Ids, Saved(Without.Ids));
	ExpectCampaign(Restored.Ids);
}

BOOST_AUTO_TEST_CASE(ABuildThatKnowsNothingWritesEverythingBack)
{
	FBareWorld Bare;
	const std::string Warnings = Load(Bare.Ids, SavedCampaign());
	BOOST_TEST(Mentions(Warnings, "Soldier"));
	BOOST_TEST(Mentions(Warnings, "Barracks"));
	Load(Bare.Ids, Saved(Bare.Ids));

	BOOST_TEST(Load(Ids, Saved(Bare.Ids)) == "");
	ExpectCampaign(Ids);
	BOOST_CHECK(Saved(Ids) == SavedCampaign());
}

BOOST_AUTO_TEST_CASE(UnknownClassesAndPropertiesSurviveWhileTheGameGoesOn)
{
	FBareWorld Without;
	Without.Ids.RegisterClass<FSoldier>().Property("Health", &IUnit::Health).Property("Home", &FSoldier::Home);
	const std::string Warnings = Load(Without.Ids, SavedCampaign());
	BOOST_TEST(Mentions(Warnings, "Barracks"));
	BOOST_TEST(Mentions(Warnings, "Label"));
	BOOST_TEST(!Without.Ids.Find(Get<FSoldier>(Without.Ids, UnitId(Perm, 1)).Home));
	BOOST_TEST(Without.Ids.Why(UnitId(Perm, 3)).State == EIdState::Unloaded);
	Without.Ids.SpawnIn<FSoldier>(Perm)->Health = 8;

	Load(Ids, Saved(Without.Ids));
	ExpectCampaign(Ids);
	BOOST_TEST(Get<FSoldier>(Ids, UnitId(Perm, 4)).Health == 8);
}

BOOST_AUTO_TEST_CASE(TheCounterOfAnUnknownTypeIsWrittenBack)
{
	Ids.SpawnIn<FHeadquarters>(Perm)->Delete();
	FBareWorld Bare;
	BOOST_TEST(Mentions(Load(Bare.Ids, Saved(Ids)), "Beacon"));

	FArmyWorld Restored;
	Load(Restored.Ids, Saved(Bare.Ids));
	BOOST_TEST(IdOf<IBeacon>(*Restored.Ids.SpawnIn<FHeadquarters>(Perm)).Index() == 2U);
}

BOOST_AUTO_TEST_CASE(WhatWasKeptFromOneSaveDoesNotLeakIntoAnother)
{
	FBareWorld Bare;
	const std::string Empty = Saved(Bare.Ids);
	Load(Bare.Ids, SavedCampaign());
	Load(Bare.Ids, Empty);
	std::string Bytes;
	BOOST_TEST(SaveToBytes(Bare.Ids, Bytes)->Objects == 0U);
}

BOOST_AUTO_TEST_SUITE_END()
