#include "Envelope.h"
#include "Saving.h"

BOOST_FIXTURE_TEST_SUITE(Patches, Idable::Testing::FArmyWorld)

using namespace Idable;
using namespace Idable::Testing;

namespace Patched
{
struct FSoldier : TIdObject<IUnit, IBeacon>
{
	struct FPlace
	{
		double Y = 0;
		double Z = 9;

		static void DeclareFields(TIdFields<FPlace>& Fields)
		{
			Fields.Property("Z", &FPlace::Z).Property("Y", &FPlace::Y);
		}
	};

	float ExactHealth = 0;
	std::int8_t SmallHealth = 1;
	std::int64_t Rank = 0;
	int Morale = 50;
	FPlace Spot;
};

struct FBarracks : TIdObject<IUnit>
{
};
} // namespace Patched

BOOST_AUTO_TEST_CASE(NumbersWidenAndWhatIsNewKeepsItsDefault)
{
	FSoldier& Old = *Ids.SpawnIn<FSoldier>(Perm);
	Old.Health = -70000;
	Old.Rank = 255;
	Old.Spot = {1, 2.5F};

	FBareWorld Later;
	Later.Ids.RegisterClass<Patched::FSoldier>()
		.Property("Morale", &Patched::FSoldier::Morale)
		.Property("Health", &Patched::FSoldier::ExactHealth)
		.Property("Rank", &Patched::FSoldier::Rank)
		.Property("Spot", &Patched::FSoldier::Spot);
	Load(Later.Ids, Saved(Ids));
	const auto& New = Get<Patched::FSoldier>(Later.Ids, Old.GetId());
	BOOST_TEST((New.ExactHealth == -70000 && New.Rank == 255 && New.Spot.Y == 2.5));
	BOOST_TEST((New.Morale == 50 && New.Spot.Z == 9));
}

BOOST_AUTO_TEST_CASE(AValueThatNoLongerFitsIsWrittenBackUntilTheGameChangesIt)
{
	for (const int Health : {7, 1000, 2000})
	{
		Ids.SpawnIn<FSoldier>(Perm)->Health = Health;
	}
	FBareWorld Later;
	Later.Ids.RegisterClass<Patched::FSoldier>().Property("Health", &Patched::FSoldier::SmallHealth);
	BOOST_TEST(Mentions(Load(Later.Ids, Saved(Ids)), "Health"));
	BOOST_TEST(Get<Patched::FSoldier>(Later.Ids, UnitId(Perm, 1)).SmallHealth == 7);
	BOOST_TEST(Get<Patched::FSoldier>(Later.Ids, UnitId(Perm, 2)).SmallHealth == 1);
	Get<Patched::FSoldier>(Later.Ids, UnitId(Perm, 3)).SmallHealth = 20;

	Load(Ids, Saved(Later.Ids));
	BOOST_TEST(Get<FSoldier>(Ids, UnitId(Perm, 1)).Health == 7);
	BOOST_TEST(Get<FSoldier>(Ids, UnitId(Perm, 2)).Health == 1000);
	BOOST_TEST(Get<FSoldier>(Ids, UnitId(Perm, 3)).Health == 20);
}

BOOST_AUTO_TEST_CASE(AClassThatGainsAnIdTypeGetsAnIdThatWasNeverIssued)
{
	const TId<IUnit> Soldier = Ids.SpawnIn<FSoldier>(Perm)->GetId();
	const TId<IBeacon> Taken = IdOf<IBeacon>(*Ids.SpawnIn<FHeadquarters>(Perm));
	Ids.SpawnIn<FHeadquarters>(Perm)->Delete();

	FBareWorld Later;
	Later.Ids.RegisterClass<Patched::FSoldier>();
	Later.Ids.RegisterClass<FHeadquarters>();
	Load(Later.Ids, Saved(Ids));
	BOOST_TEST(IdOf<IBeacon>(Get<Patched::FSoldier>(Later.Ids, Soldier)) == TId<IBeacon>(Perm, 3));
	BOOST_TEST(ClassNameOf(Get<FHeadquarters>(Later.Ids, Taken)) == "Headquarters");
}

BOOST_AUTO_TEST_CASE(AGainedIdIsNeverThatOfAnotherSavedObjectEvenIfTheSavesCounterIsWrong)
{
	const TId<IUnit> Soldier = Ids.SpawnIn<FSoldier>(Perm)->GetId();
	Ids.SpawnIn<FHeadquarters>(Perm)->Delete();
	const TId<IBeacon> Taken = IdOf<IBeacon>(*Ids.SpawnIn<FHeadquarters>(Perm));
	const FOpenedSave Good(Saved(Ids));

	// The first stands behind the headquarters' id. The second is another type's, so the beacons have none.
	const std::string Counter = "Beacon\x08PermSync\x01\x02";
	for (const std::string WrongCounter : {"Beacon\x08PermSync\x01\x01", "Bucket\x08PermSync\x01\x02"})
	{
		std::string Body = Good.Body;
		BOOST_TEST_REQUIRE(Body.find(Counter) != std::string::npos);
		Body.replace(Body.find(Counter), Counter.size(), WrongCounter);

		FBareWorld Later;
		Later.Ids.RegisterClass<Patched::FSoldier>();
		Later.Ids.RegisterClass<FHeadquarters>();
		Load(Later.Ids, Good.Envelope.Seal({Body}));
		BOOST_TEST(IdOf<IBeacon>(Get<Patched::FSoldier>(Later.Ids, Soldier)) == TId<IBeacon>(Perm, 3));
		BOOST_TEST(ClassNameOf(Get<FHeadquarters>(Later.Ids, Taken)) == "Headquarters");
	}
}

BOOST_AUTO_TEST_CASE(APlacedObjectThatGainsAnIdTypeKeepsItsState)
{
	PlaceSoldier(Ids, "Base", 5).Rank = 9;
	FBareWorld Later;
	Later.Ids.RegisterClass<Patched::FSoldier>().Property("Rank", &Patched::FSoldier::Rank);
	Load(Later.Ids, Saved(Ids));
	const auto& New = Get<Patched::FSoldier>(Later.Ids, UnitId(EIdGroup::Base, 5));
	BOOST_TEST(New.Rank == 9);
	BOOST_TEST(Later.Ids.Find(IdOf<IBeacon>(New)) == &New);
}

BOOST_AUTO_TEST_CASE(AnIdOfATypeThatItsClassLostResolvesToNothingUntilTheTypeIsBack)
{
	const TId<IFactory> Lost = IdOf<IFactory>(*Ids.SpawnIn<FBarracks>(Perm));
	FBareWorld Later;
	Later.Ids.RegisterClass<Patched::FBarracks>();
	BOOST_TEST(Mentions(Load(Later.Ids, Saved(Ids)), "Factory"));
	BOOST_TEST((Later.Ids.Find(UnitId(Perm, 1)) && !Later.Ids.Find(Lost)));

	Load(Ids, Saved(Later.Ids));
	BOOST_TEST(Ids.Convert<IUnit>(Lost) == UnitId(Perm, 1));
}

BOOST_AUTO_TEST_SUITE_END()
