#include "Saving.h"

BOOST_FIXTURE_TEST_SUITE(Epochs, Idable::Testing::FArmyWorld)

using namespace Idable;
using namespace Idable::Testing;

BOOST_AUTO_TEST_CASE(TheLastIdStaysDeadAfterALoadAndTheNextSpawnFollowsIt)
{
	FSoldier& First = *Ids.SpawnIn<FSoldier>(Perm);
	BOOST_REQUIRE(Ids.SpawnIn<FSoldier>(Perm));
	First.Target = Ids.SpawnIn<FSoldier>(Perm)->GetId();
	Ids.Delete(First.Target);

	FArmyWorld Later;
	Load(Later.Ids, Saved(Ids));
	BOOST_TEST(Later.Ids.SpawnIn<FSoldier>(Perm)->GetId() == UnitId(Perm, 4));
	BOOST_TEST(Get<FSoldier>(Later.Ids, First.GetId()).Target == UnitId(Perm, 3));
	BOOST_TEST(Later.Ids.Why(UnitId(Perm, 3)).State == EIdState::Deleted);
	FSoldier Impostor;
	BOOST_TEST(FailsWith(Later.Ids.Adopt(Impostor, UnitId(Perm, 3)), EIdError::IdDeleted));
}

BOOST_AUTO_TEST_CASE(AnIdIssuedAfterTheSaveStaysDeadAfterTheLoad)
{
	const std::string Bytes = Saved(Ids);
	const TId<IUnit> Kept = Ids.SpawnIn<FSoldier>(Perm)->GetId();
	const TId<IUnit> KeptTemp = Ids.Spawn<FSoldier>()->GetId();
	Load(Ids, Bytes);
	BOOST_REQUIRE(Ids.SpawnIn<FSoldier>(Perm) && Ids.Spawn<FSoldier>());
	BOOST_TEST((!Ids.Find(Kept) && !Ids.Find(KeptTemp)));
}

BOOST_AUTO_TEST_CASE(AReferenceToAnUnsavedObjectLoadsAsNullAndIsReported)
{
	FSoldier& Hunter = *Ids.SpawnIn<FSoldier>(Perm);
	Hunter.Target = Ids.Spawn<FSoldier>()->GetId();
	Hunter.Home = Ids.SpawnIn<FSoldier>(EIdGroup::Program)->GetId();

	FArmyWorld Later;
	const std::string Warnings = Load(Later.Ids, Saved(Ids));
	BOOST_TEST(Mentions(Warnings, "Target"));
	BOOST_TEST(Mentions(Warnings, "Home"));
	BOOST_TEST(Later.Ids.Spawn<FSoldier>()->GetId() == Hunter.Target);
	const auto& Loaded = Get<FSoldier>(Later.Ids, Hunter.GetId());
	BOOST_TEST((!Loaded.Target && !Loaded.Home));
}

BOOST_AUTO_TEST_CASE(CallbacksRunOnceEveryReferenceIsInPlace)
{
	FSoldier& Left = *Ids.SpawnIn<FSoldier>(Perm);
	FBarracks& Right = *Ids.SpawnIn<FBarracks>(Perm);
	Left.Target = IdOf<IUnit>(Right);
	Right.Target = Left.GetId();
	const std::string Bytes = Saved(Ids);

	std::string Events;
	const auto IsInACycle = [&](const IUnit* Unit)
	{ return Unit && Ids.Find(Unit->Target) && Ids.Find(Unit->Target)->Target == Unit->GetId(); };
	const boost::signals2::scoped_connection UntilTheEnd =
		Ids.OnDeleted<IUnit>().connect([&](TId<IUnit>) { Events += "deleted "; });
	Ids.OnReset().connect([&] { Events += IsInACycle(Ids.First<IUnit>()) ? "reset " : "early "; });
	Ids.OnRegistered<IUnit>().connect([&](IUnit& Unit) { Events += IsInACycle(&Unit) ? "whole " : "broken "; });
	Load(Ids, Bytes);
	Ids.Tick();
	BOOST_TEST(Events == "deleted deleted reset whole whole ");
}

BOOST_AUTO_TEST_CASE(AnObjectThatGetsIdsAgainAfterALoadNeverReachesAStranger)
{
	FArmyWorld OtherPlaythrough;
	const TId<IUnit> Bits = OtherPlaythrough.Ids.SpawnIn<FSoldier>(Perm)->GetId();
	BOOST_REQUIRE(Ids.SpawnIn<FSoldier>(Perm)->GetId() == Bits);
	const TId<IUnit> Camera = Ids.SpawnIn<FSoldier>(EIdGroup::Program)->GetId();
	FSoldier Owned;
	FSoldier Streamed;
	Owned.Target = Streamed.Target = Bits;
	Owned.Home = Streamed.Home = Camera;
	BOOST_REQUIRE(Ids.Register(Owned) && Ids.Adopt(Streamed, UnitId(EIdGroup::Base, 1)) && Ids.Unload(Streamed));
	FSoldier Moved = std::move(Streamed);

	Load(Ids, Saved(OtherPlaythrough.Ids));
	BOOST_REQUIRE(Ids.Register(Owned) && Ids.Adopt(Moved, UnitId(EIdGroup::Base, 1)));
	BOOST_TEST((!Owned.Target && !Moved.Target));
	BOOST_TEST((Owned.Home == FAnyId(Camera) && Moved.Home == FAnyId(Camera)));
}

BOOST_AUTO_TEST_CASE(ASlotCanTellALoadFromADeath)
{
	std::string Story;
	const boost::signals2::scoped_connection Watch =
		Ids.OnDeleting<IUnit>().connect([&](IUnit&) { Story += Ids.IsResetting() ? "reset " : "death "; });
	BOOST_REQUIRE(Ids.Spawn<FSoldier>() && Ids.Spawn<FSoldier>()->Delete());
	Load(Ids, Saved(Ids));
	BOOST_REQUIRE(Ids.Spawn<FSoldier>()->Delete());
	BOOST_TEST(Story == "death reset death ");
}

BOOST_AUTO_TEST_CASE(AProgramObjectOutlivesALoadButNotItsReferences)
{
	FSoldier& Camera = *Ids.SpawnIn<FSoldier>(EIdGroup::Program);
	Camera.Target = Ids.SpawnIn<FSoldier>(Perm)->GetId();
	BOOST_REQUIRE(Ids.Spawn<FSoldier>() && Ids.SpawnIn<FSoldier>(EIdGroup::TempLocal));
	Load(Ids, Saved(Ids));
	BOOST_TEST(Ids.Count<IUnit>() == 2U);
	BOOST_TEST((Camera.IsRegistered() && !Camera.Target));
}

BOOST_AUTO_TEST_CASE(APlacedObjectThatIsPresentGetsItsSavedState)
{
	FSoldier Guard;
	BOOST_REQUIRE(Ids.Adopt(Guard, UnitId(EIdGroup::Base, 1)));
	Guard.Health = 30;
	Guard.Target = Ids.SpawnIn<FSoldier>(Perm)->GetId();
	const std::string Bytes = Saved(Ids);
	Guard.Health = 5;
	FSoldier AddedByAPatch;
	BOOST_REQUIRE(Ids.Adopt(AddedByAPatch, UnitId(EIdGroup::Base, 2)));

	Load(Ids, Bytes);
	BOOST_TEST(Ids.Find(UnitId(EIdGroup::Base, 1)) == &Guard);
	BOOST_TEST(Guard.Health == 30);
	BOOST_TEST(Ids.Find(Guard.Target) != nullptr);
	BOOST_TEST(AddedByAPatch.IsRegistered());
}

BOOST_AUTO_TEST_CASE(APlacedObjectThatWasDeletedStaysDeleted)
{
	PlaceSoldier(Ids, "Base", 1).Delete();
	FSoldier Boss;
	FArmyWorld Later;
	BOOST_REQUIRE(Later.Ids.Adopt(Boss, UnitId(EIdGroup::Base, 1)));
	Load(Later.Ids, Saved(Ids));
	BOOST_TEST(Boss.IsDeleted());
	BOOST_TEST(FailsWith(Later.Ids.Adopt(Boss, UnitId(EIdGroup::Base, 1)), EIdError::IdDeleted));
}

BOOST_AUTO_TEST_CASE(APlacedObjectThatDiedAfterTheSaveCanBeAdoptedAgain)
{
	FSoldier Boss;
	BOOST_REQUIRE(Ids.Adopt(Boss, UnitId(EIdGroup::Base, 1)));
	Boss.Health = 900;
	const std::string Bytes = Saved(Ids);
	Boss.Health = 0;
	Boss.Delete();
	Load(Ids, Bytes);
	BOOST_TEST(Succeeds(Ids.Adopt(Boss, UnitId(EIdGroup::Base, 1))));
	BOOST_TEST(Boss.Health == 900);
}

BOOST_AUTO_TEST_CASE(AnObjectThatTheCallerOwnsWaitsUntilItIsAdopted)
{
	FBarracks Old;
	Old.Level = 4;
	BOOST_REQUIRE(Ids.Register(Old, Perm));
	Load(Ids, Saved(Ids));
	BOOST_TEST(Old.IsDeleted());
	BOOST_TEST(Ids.Why(UnitId(Perm, 1)).State == EIdState::Unloaded);
	Load(Ids, Saved(Ids));

	FBarracks New;
	BOOST_TEST(Succeeds(Ids.Adopt(New, UnloadedIdsOf(Ids, UnitId(Perm, 1)))));
	BOOST_TEST(New.Level == 4);
}

BOOST_AUTO_TEST_CASE(ALoadDuringAWalkIsRefused)
{
	const std::string Bytes = Saved(Ids);
	BOOST_REQUIRE(Ids.Spawn<FSoldier>());
	Ids.ForEach<IUnit>([&](IUnit&) { BOOST_TEST(FailsWith(LoadFromBytes(Ids, Bytes), EIdError::Busy)); });
	BOOST_TEST(Ids.Count<IUnit>() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()
