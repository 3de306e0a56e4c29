#include "Saving.h"

#include <Idable/RuntimeObject.h>

#include <deque>

BOOST_FIXTURE_TEST_SUITE(Limits, Idable::Testing::FBareWorld)

using namespace Idable;
using namespace Idable::Testing;

BOOST_AUTO_TEST_CASE(ASaveHoldsANameOf255BytesAndRefusesOneOf256)
{
	FRuntimeIdObject Long(std::string(255, 'A'), {FIdTypeName("Loot")});
	FRuntimeIdObject TooLong(std::string(256, 'A'), {FIdTypeName("Loot")});
	BOOST_REQUIRE(Ids.Register(Long, Perm));
	std::string Bytes = Saved(Ids);
	BOOST_REQUIRE(Ids.Register(TooLong, Perm));
	BOOST_TEST(FailsMentioning(SaveToBytes(Ids, Bytes), "255 bytes in the name"));
	BOOST_TEST(Succeeds(LoadFromBytes(Ids, Bytes)));
}

BOOST_AUTO_TEST_CASE(ASaveHolds4096TypesAndRefusesOneMore)
{
	std::deque<FRuntimeIdObject> Objects;
	const auto AddTypes = [&](std::size_t Count)
	{
		const std::string Class = Detail::Concat("BP_Many", Objects.size());
		std::vector<FIdTypeName> Types;
		while (Types.size() < Count)
		{
			Types.emplace_back(Detail::Concat(Class, '_', Types.size()));
		}
		return Ids.Register(Objects.emplace_back(Class, Types), Perm);
	};
	for (int Class = 0; Class < 256; ++Class)
	{
		BOOST_REQUIRE(AddTypes(16));
	}
	std::string Bytes = Saved(Ids);
	BOOST_REQUIRE(AddTypes(1));
	BOOST_TEST(FailsMentioning(SaveToBytes(Ids, Bytes), "4096 id types"));
	BOOST_TEST(Succeeds(LoadFromBytes(Ids, Bytes)));
}

BOOST_AUTO_TEST_SUITE_END()
