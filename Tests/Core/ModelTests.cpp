#include "Army.h"
#include "Model.h"

#include <Idable/Detail/IdMap.h>

using namespace Idable;
using namespace Idable::Testing;

BOOST_AUTO_TEST_SUITE(Model)

BOOST_AUTO_TEST_CASE(ARandomGameMatchesAPlainModelAndKeepsEveryInvariant)
{
	for (const FRawId Start : {FRawId{1}, MaxIdIndex - 300}) // the second run wraps
	{
		FModelRun Run(Start, 40);
		FModelRun::FThing Marker;
		BOOST_REQUIRE(Run.Ids.Adopt(Marker, TId<FModelRun::IThing>(EIdGroup::TempSync, Start),
			TId<FModelRun::ITwin>(EIdGroup::TempSync, Start)));
		Marker.Delete();
		for (int Step = 0; Step < 3000; ++Step)
		{
			Run.Step();
			BOOST_TEST_REQUIRE(Run.Faults == 0U, "step " << Step);
			BOOST_TEST_REQUIRE(Succeeds(Run.Ids.Validate()));
		}
		BOOST_TEST(Run.Births > 600U);
	}
}

BOOST_AUTO_TEST_CASE(PagesThinAndFillWithoutLosingAnId)
{
	std::mt19937 Random(7); // NOLINT(cert-msc*)
	std::vector<Detail::FIdSlot> Slots(1500);
	std::map<FRawId, Detail::FIdSlot*> Expected;
	Detail::FIdMap Map;
	for (unsigned Step = 0; Step < 60000; ++Step)
	{
		// The share of ids that are present sweeps past both thresholds, at the top of the id range.
		const auto Offset = static_cast<FRawId>(Random() % Slots.size());
		const FRawId Id = ~FRawId{0} - Offset * (Offset % 100 == 0 ? 1001 : 1);
		if (Random() % 100 >= (Step / 10000 % 2 == 0 ? 12U : 1U))
		{
			Map.Remove(Id);
			Expected.erase(Id);
		}
		else if (Expected.emplace(Id, &Slots[Offset]).second)
		{
			Map.Insert(Id, Slots[Offset], Random() % 50 == 0);
		}
		if (Step % 500 == 0)
		{
			std::map<FRawId, Detail::FIdSlot*> Actual;
			for (Detail::FIdMap::FBatch Batch; Map.Gather(Batch);)
			{
				std::for_each_n(Batch.Ids.begin(), Batch.Size, [&](FRawId Each) { Actual[Each] = Map.Find(Each); });
			}
			BOOST_REQUIRE(Map.IsConsistent() && Actual == Expected);
		}
	}
}

BOOST_AUTO_TEST_SUITE_END()
