#include "Bench.h"
#include "Contenders.h"

#include <thread>

namespace Bench
{
namespace
{
constexpr std::size_t Interns = 300000;

/** Each thread looks up its own random sequence of known names. Find returns a name's number. */
template <class TFind>
FPass InternKnownNames(const std::vector<std::string>& Names, std::size_t Threads, TFind Find)
{
	std::mt19937_64 Random(1);
	std::vector<std::vector<std::string>> Orders(Threads, std::vector<std::string>(Interns));
	for (std::vector<std::string>& Order : Orders)
	{
		std::generate(Order.begin(), Order.end(), [&] { return Names[Random() % Names.size()]; });
	}
	return {[Find, All = std::move(Orders)]
		{
			const auto Run = [&](const std::vector<std::string>& Order)
			{
				const auto IsKnown = [&](const std::string& Name) { return Find(Name) != 0; };
				Require(std::all_of(Order.begin(), Order.end(), IsKnown), "every name");
			};
			std::thread Second = All.size() > 1 ? std::thread(Run, std::cref(All[1])) : std::thread();
			Run(All[0]);
			Second.joinable() ? Second.join() : void();
			return Interns;
		}};
}

/** From 7 to 31 bytes. */
std::vector<std::string> MakeNames(std::size_t Count)
{
	constexpr std::array Stems{"Idle", "BP_Rifleman", "Anim_Walk_Left", "SFX_Explosion_Large_Far"};
	std::vector<std::string> Names(Count);
	for (std::size_t At = 0; At < Count; ++At)
	{
		Names[At] = Stems[At % Stems.size()] + ("_0" + std::to_string(At));
	}
	return Names;
}

FPass InternWithIdable(std::size_t Count, std::size_t Threads)
{
	const auto Intern = [](const std::string& Name) { return Idable::FNameId(Name).Raw(); };
	const std::vector<std::string> Names = MakeNames(Count);
	std::for_each(Names.begin(), Names.end(), Intern);
	return InternKnownNames(Names, Threads, Intern);
}

FPass InternWithBoost(std::size_t Count, std::size_t Threads)
{
	const auto Map = std::make_shared<boost::unordered_flat_map<std::string, std::size_t>>();
	const std::vector<std::string> Names = MakeNames(Count);
	std::for_each(Names.begin(), Names.end(), [&](const std::string& Name) { Map->emplace(Name, Map->size() + 1); });
	return InternKnownNames(Names, Threads, [Map](const std::string& Name) { return Map->find(Name)->second; });
}

void DeclareNames()
{
	for (const std::size_t Count : Sizes) // rising, since names are never freed
	{
		for (const std::size_t Threads : {1U, 2U})
		{
			const char* const Work = Threads == 1 ? "Intern a known name" : "Intern on two threads at once";
			AddTimed(Work, Count, "Idable", [=] { return InternWithIdable(Count, Threads); });
			AddTimed(Work, Count, "boost::unordered_flat_map", [=] { return InternWithBoost(Count, Threads); });
		}
	}
}

const bool bNamesAdded = AddSuite(DeclareNames);
} // namespace
} // namespace Bench
