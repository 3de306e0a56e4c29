#include "Army.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include <set>
#include <unordered_set>

namespace Mod
{
struct IUnit : Idable::IIdable<IUnit>
{
};
struct FRecruit : Idable::TIdObject<IUnit>
{
};
struct FSoldier : Idable::TIdObject<Idable::Testing::IUnit>
{
};
struct Item;
struct FRenamed;
template <class T, int N>
struct TStack;
} // namespace Mod

template <>
struct Idable::TIdName<Mod::FRenamed>
{
	static constexpr std::string_view Value = "Relic";
};

using namespace Idable;
using namespace Idable::Testing;

BOOST_FIXTURE_TEST_SUITE(Identity, FArmyWorld)

BOOST_AUTO_TEST_CASE(AnIdOfAnIncompleteTypeIsAKeyInAnyMap)
{
	const TId<Mod::Item> Id(EIdGroup::PermLocal, 7);
	BOOST_TEST(std::set{Id}.count(Id) == 1);
	BOOST_TEST(std::unordered_set{Id}.count(Id) == 1);
	BOOST_TEST(boost::unordered_flat_set<TId<Mod::Item>>{Id}.count(Id) == 1);
	BOOST_TEST(ToString(Id) == "Item:PermLocal.7");
}

BOOST_AUTO_TEST_CASE(AnIndexThatDoesNotFitGivesNullRatherThanAnotherId)
{
	BOOST_TEST(!UnitId(EIdGroup::TempSync, MaxIdIndex + 2));
	BOOST_TEST(!FAnyId(TId<IFactory>(EIdGroup::TempSync, 1)).As<IUnit>());
}

BOOST_AUTO_TEST_CASE(ANameLosesItsNamespaceAndPrefixUnlessATraitGivesOne)
{
	BOOST_TEST(FIdTypeName::Of<IUnit>().View() == "Unit");
	BOOST_TEST(FIdTypeName::Of<Mod::FRenamed>().View() == "Relic");
	BOOST_TEST((FIdTypeName::Of<Mod::TStack<FSpot, 4>>().View() == "Stack_Spot_4"));
}

BOOST_AUTO_TEST_CASE(TwoTypesOrClassesWithOneNameAreRefusedWithBothSpelledOut)
{
	const TId<IUnit> Ours = Ids.Spawn<FSoldier>()->GetId();
	const auto Recruit = Ids.Spawn<Mod::FRecruit>();
	BOOST_TEST(FailsMentioning(Recruit, "Idable::Testing::IUnit and Mod::IUnit"));
	BOOST_TEST(FailsMentioning(Ids.Spawn<Mod::FSoldier>(), "Idable::Testing::FSoldier and Mod::FSoldier"));
	BOOST_TEST(!Ids.Find(TId<Mod::IUnit>(Ours.Raw())));
	BOOST_TEST(!Ids.Registry<Mod::IUnit>().Find(TId<Mod::IUnit>(Ours.Raw())));
	BOOST_TEST(!Ids.RegisterType<Mod::IUnit>());
}

BOOST_AUTO_TEST_CASE(AnIdIsReadInEveryDocumentedForm)
{
	BOOST_REQUIRE(Ids.Spawn<FSoldier>());
	for (const char* Text : {"Unit:TempSync.12", "uNIT:tempsync.12", "Unit:251.12", "Unit:0xFB00000C", "Unit:12"})
	{
		BOOST_TEST(*ParseId(Ids, Text) == FAnyId(UnitId(EIdGroup::TempSync, 12)));
	}
	const EIdGroup MyMod = *Ids.Catalog().AddPackage("MyMod");
	BOOST_TEST(ToString(Ids, *ParseId(Ids, "Unit:mymod.12")) == "Unit:MyMod.12");
	BOOST_TEST(ToString(UnitId(MyMod, 12)) == "Unit:1.12");

	BOOST_REQUIRE(Ids.SpawnIn<FSoldier>(EIdGroup::PermSync));
	BOOST_TEST(FailsMentioning(ParseId(Ids, "Unit:12"), "several groups: TempSync, PermSync"));
}

BOOST_AUTO_TEST_CASE(TheLargestIdIsExactAndNothingIsTruncated)
{
	BOOST_TEST(ParseId(Ids, "Unit:0xFFFFFFFF")->Raw() == 0xFFFFFFFF);
	BOOST_TEST(ParseId(Ids, "Unit:Program.16777215")->Raw() == 0xFFFFFFFF);
	for (const char* Text : {"Unit:-1", "Unit:251.1.5", "Unit:4294967296", "Unit:0x100000000", "Unit:251.16777216",
			 "Unit:256.1", "Unit:251.0", "Unit:", "Unit:.", "Unit:0x", "12", ""})
	{
		BOOST_TEST(FailsWith(ParseId(Ids, Text), EIdError::InvalidId), Text);
	}
	BOOST_TEST(FailsMentioning(ParseId(Ids, "Unti:1"), "Did you mean Unit?"));
	BOOST_TEST(FailsMentioning(ParseId(Ids, "Unit:TempSinc.1"), "Did you mean TempSync?"));
}

BOOST_AUTO_TEST_CASE(AWorldHolds250PackagesEachNamedOnce)
{
	for (int Number = 1; Number <= 250; ++Number)
	{
		BOOST_TEST(static_cast<int>(*Ids.Catalog().AddPackage("Mod" + std::to_string(Number))) == Number);
	}
	BOOST_TEST(FailsWith(Ids.Catalog().AddPackage("OneMore"), EIdError::LimitExceeded));
	BOOST_TEST(FailsWith(Ids.Catalog().AddPackage("mod7"), EIdError::NameConflict));
	BOOST_TEST(FailsWith(Ids.Catalog().AddPackage("TempSync"), EIdError::NameConflict));
	BOOST_TEST(FailsWith(Ids.Catalog().AddPackage("My.Mod"), EIdError::InvalidValue));
}

BOOST_AUTO_TEST_CASE(TheTableOfRegistriesServesAnyNumberOfTypes)
{
	const Detail::FIdMap Empty;
	Detail::FMapTable Maps;
	Detail::FIdMap Used;
	Detail::FIdSlot Slot;
	Used.Insert(7, Slot, true);
	Maps.Reset(Empty);
	for (const std::uint32_t Key : {5U, 1023U, 1025U, 5000U})
	{
		Maps.Set(Key, Used);
		BOOST_TEST(&Maps.At(Key) == &Used);
		BOOST_TEST(Maps.Find(Key, 7) == &Slot);
		BOOST_TEST(&Maps.At(Key - 1) == &Empty);
		BOOST_TEST(!Maps.Find(Key - 1, 7));
		BOOST_TEST(!Maps.Has(Key + 1));
	}
}

BOOST_AUTO_TEST_CASE(AKeyThatGoesToAnotherRegistryNeverFindsTheObjectsOfTheFormer)
{
	const Detail::FIdMap Empty;
	Detail::FMapTable Maps;
	Detail::FIdMap Former;
	Detail::FIdMap Latter;
	Maps.Reset(Empty);
	Maps.Set(5, Former);
	Maps.Set(5, Latter);

	Detail::FIdSlot Slot;
	Former.Insert(7, Slot, true);
	BOOST_TEST(!Maps.Find(5, 7));
	Latter.Insert(8, Slot, true);
	BOOST_TEST(Maps.Find(5, 8) == &Slot);
}

BOOST_AUTO_TEST_SUITE_END()
