#include "Army.h"

#include <thread>

using namespace Idable;

BOOST_AUTO_TEST_SUITE(Names)

BOOST_AUTO_TEST_CASE(ANameIsItsExactText)
{
	const std::string WithZero("a\0b", 3);
	const std::string Long(40000, 'x');
	BOOST_TEST(FNameId(WithZero) != FNameId("a"));
	BOOST_TEST(ToString(FNameId(WithZero)) == WithZero);
	BOOST_TEST((FNameId(Long).View() == Long));
	BOOST_TEST(IDABLE_NAME("march") == FNameId("march"));
	BOOST_TEST(!FNameId(""));
}

BOOST_AUTO_TEST_CASE(EightThreadsAgreeOnOverlappingNamesAndAnEarlyViewStaysValid)
{
	constexpr std::size_t Count = 4000;
	const std::string_view Early = FNameId("early bird").View();
	std::array<std::vector<FNameId>, 8> Seen;
	std::atomic<int> WrongTexts = 0;
	std::vector<std::thread> Threads;
	for (std::size_t Thread = 0; Thread < Seen.size(); ++Thread)
	{
		Seen[Thread].resize(Count);
		Threads.emplace_back(
			[&, Thread]
			{
				for (std::size_t Step = 0; Step < Count; ++Step)
				{
					const std::size_t Number = (Step + Thread * 37) % Count;
					const std::string Text = "shared " + std::to_string(Number);
					Seen[Thread][Number] = FNameId(Text);
					WrongTexts += Seen[Thread][Number].View() == Text ? 0 : 1;
				}
			});
	}
	for (std::thread& Thread : Threads)
	{
		Thread.join();
	}
	BOOST_TEST(WrongTexts == 0);
	BOOST_TEST(std::count(Seen.begin(), Seen.end(), Seen.front()) == 8);
	BOOST_TEST(Early == "early bird");
}

BOOST_AUTO_TEST_CASE(ManyThreadsFindAtOnce)
{
	FIdSubsystem Ids;
	std::vector<Testing::FBarracks> Army(3000);
	for (Testing::FBarracks& Each : Army)
	{
		BOOST_REQUIRE(Ids.Register(Each));
	}
	for (std::size_t At = 0; At < 1000; ++At) // so that some pages are thin
	{
		static_cast<void>(At % 100 != 0 && Army[At].Delete());
	}
	std::atomic<std::size_t> Found = 0;
	const auto FindAll = [&]
	{
		for (FRawId Index = 1; Index <= Army.size(); ++Index)
		{
			Found += Ids.Find(TId<Testing::IFactory>(EIdGroup::TempSync, Index)) == &Army[Index - 1] ? 1 : 0;
		}
	};
	std::thread First(FindAll);
	std::thread Second(FindAll);
	First.join();
	Second.join();
	BOOST_TEST(Found == 2 * 2010U);
}

BOOST_AUTO_TEST_SUITE_END()
