#include "Army.h"

#include <Idable/Signals.h>

using namespace Idable;
using namespace Idable::Testing;

BOOST_FIXTURE_TEST_SUITE(Deletion, FArmyWorld)

BOOST_AUTO_TEST_CASE(AWalkSkipsWhatIsDeletedOrSpawnedMeanwhile)
{
	for (const char* Label : {"A", "B", "C", "D"})
	{
		Ids.Spawn<FSoldier>()->Label = Label;
	}
	std::string Visited;
	Ids.ForEach<IUnit>(
		[&](IUnit& Unit)
		{
			Visited += IdCast<FSoldier>(&Unit)->Label;
			if (Visited == "A")
			{
				Ids.Delete(Unit.GetId());
				Ids.Delete(UnitId(EIdGroup::TempSync, 3));
				Ids.SpawnIn<FSoldier>(EIdGroup::Program)->Label = "E";
				Ids.Tick();
				BOOST_TEST(Unit.Health == 100); // a walk keeps Tick from destroying it
			}
		});
	BOOST_TEST(Visited == "ABD");

	int Calls = 0;
	Ids.ForEach<IUnit>([&](IUnit&) { return ++Calls < 2; });
	BOOST_TEST(Calls == 2);
}

BOOST_AUTO_TEST_CASE(ObjectsThatDeleteThemselvesAndEachOtherGetOneEventEach)
{
	auto First = Ids.Spawn<FSoldier>();
	auto Second = Ids.Spawn<FSoldier>();
	First->Target = Second->GetId();
	Second->Target = First->GetId();
	int Events = 0;
	const boost::signals2::scoped_connection Feud = Ids.OnDeleting<IUnit>().connect(
		[&](IUnit& Unit)
		{
			++Events;
			BOOST_TEST(!ObjectOf(Unit).Delete());
			Ids.Delete(Unit.Target);
		});
	BOOST_TEST(First->Delete());
	BOOST_TEST(Events == 2);
	BOOST_TEST(Ids.Count<IUnit>() == 0U);
}

BOOST_AUTO_TEST_CASE(DeleteShowsAWholeObjectButADestructorOnlyReportsAtTheNextTick)
{
	std::string Story;
	const boost::signals2::scoped_connection Whole = Ids.OnDeleting<IFactory>().connect(
		[&](IFactory& Factory)
		{
			const FBarracks* const Barracks = IdCast<FBarracks>(&Factory);
			Story += Ids.Find(IdOf<IUnit>(*Barracks)) && Barracks->Level == 1 ? "whole " : "broken ";
		});
	const boost::signals2::scoped_connection Gone =
		Ids.OnDeleted<IUnit>().connect([&](TId<IUnit>) { Story += "gone "; });
	Ids.Spawn<FHeadquarters>()->Delete();
	BOOST_TEST(Story == "whole gone ");

	Story.clear();
	auto Base = std::make_unique<FHeadquarters>();
	BOOST_REQUIRE(Ids.Register(*Base));
	Base->OnDeleting().connect([&] { Story += "own "; });
	const TId<IBeacon> Beacon = IdOf<IBeacon>(*Base);
	Base.reset();
	BOOST_TEST(Mentions(Ids.Why(Beacon).Message, "by its destructor"));
	BOOST_TEST(Story.empty());
	Ids.Tick();
	BOOST_TEST(Story == "gone ");
}

BOOST_AUTO_TEST_CASE(EachSlotGetsItsSubjectAfreshAndIsSkippedIfItIsGone)
{
	auto Soldier = std::make_unique<FSoldier>();
	BOOST_REQUIRE(Ids.Register(*Soldier));
	std::string Story;
	Soldier->OnDeleting().connect([&] { Soldier = std::make_unique<FSoldier>(std::move(*Soldier)); });
	Ids.OnDeleting<IUnit>().connect([&](IUnit& Unit) { Story += &Unit == Soldier.get() ? "moved " : "stale "; });
	Ids.OnDeleting<IUnit>().connect([&](IUnit&) { Soldier.reset(); });
	Ids.OnDeleting<IUnit>().connect([&](IUnit&) { Story += "too late"; });
	BOOST_TEST(Ids.Delete(Soldier->GetId()));
	BOOST_TEST(Story == "moved ");
}

BOOST_AUTO_TEST_CASE(ASlotThatThrowsIsLoggedAndTheOthersRun)
{
	int Later = 0;
	Ids.OnDeleting<IUnit>().connect([](IUnit&) { throw std::runtime_error("out of ammo"); });
	Ids.OnDeleting<IUnit>().connect([&](IUnit&) { ++Later; });
	Ids.Spawn<FSoldier>()->Delete();
	BOOST_TEST(Later == 1);
	BOOST_TEST(Mentions(Log, "out of ammo"));
}

BOOST_AUTO_TEST_CASE(ALongChainOfDeletionsFinishesWithoutOverflowingTheStack)
{
	TId<IUnit> Last;
	for (int Link = 0; Link < 20000; ++Link)
	{
		auto Soldier = Ids.Spawn<FSoldier>();
		Soldier->Target = std::exchange(Last, Soldier->GetId());
	}
	int Depth = 0;
	int Deepest = 0;
	Ids.OnDeleting<IUnit>().connect(
		[&](IUnit& Unit)
		{
			Deepest = std::max(Deepest, ++Depth);
			Ids.Delete(Unit.Target);
			--Depth;
		});
	Ids.Delete(Last);
	BOOST_TEST(Ids.Count<IUnit>() == 0U);
	BOOST_TEST(Deepest == 64);
}

BOOST_AUTO_TEST_CASE(AnObjectRegisteredAgainHasFreshIdsAndNoOldSlots)
{
	FSoldier Soldier;
	int Calls = 0;
	BOOST_REQUIRE(Ids.Register(Soldier));
	Soldier.OnDeleting().connect([&] { ++Calls; });
	Soldier.Delete();
	BOOST_REQUIRE(Ids.Register(Soldier));
	BOOST_TEST(Soldier.GetId().Index() == 2U);
	BOOST_TEST(!Soldier.IsDeleted());
	Soldier.Delete();
	BOOST_TEST(Calls == 1);
}

BOOST_AUTO_TEST_CASE(ASlotEndsWithWhatItTracksAndGroupsRunInOrder)
{
	std::string Story;
	auto Listener = std::make_shared<int>();
	using FSlot = boost::signals2::slot<void(TId<IUnit>)>;
	Ids.OnDeleted<IUnit>().connect(FSlot([&](TId<IUnit>) { Story += "tracked "; }).track_foreign(Listener));
	Ids.OnDeleted<IUnit>().connect(1, [&](TId<IUnit>) { Story += "first "; });
	Ids.Spawn<FSoldier>()->Delete();
	Listener.reset();
	Ids.Spawn<FSoldier>()->Delete();
	BOOST_TEST(Story == "first tracked first ");
	BOOST_TEST(Ids.OnDeleted<IUnit>().num_slots() == 1U);
}

BOOST_AUTO_TEST_CASE(ASubsystemThatGoesFirstDeletesWhatIsLeftAndAcceptsNothingNew)
{
	FSoldier Survivor;
	boost::signals2::scoped_connection Watch;
	int Refusals = 0;
	{
		FIdSubsystem Doomed;
		BOOST_REQUIRE(Doomed.Register(Survivor));
		BOOST_REQUIRE(Doomed.Spawn<FBarracks>());
		Watch = Doomed.OnDeleting<IUnit>().connect([&](IUnit&) { Refusals += Doomed.Spawn<FSoldier>() ? 0 : 1; });
	}
	BOOST_TEST(Refusals == 2);
	BOOST_TEST(!Watch.connected());
	BOOST_TEST(!Survivor.Delete());
	BOOST_TEST(!SubsystemOf(Survivor));
	BOOST_TEST(Succeeds(Ids.Register(Survivor)));
}

BOOST_AUTO_TEST_SUITE_END()
