#include "Bench.h"
#include "Contenders.h"

namespace Bench
{
namespace
{
/** Too many for a branch predictor to learn. */
constexpr std::size_t Lookups = 1000000;

template <class TContender>
FPass LookUp(std::size_t Size, bool bLive)
{
	const auto World = std::make_shared<TPopulation<TContender>>(Size, 5);
	const auto& Source = bLive ? World->Live : World->Dead;
	std::vector<typename TContender::FId> Order(Lookups);
	std::generate(Order.begin(), Order.end(), [&] { return Source[World->Random() % Source.size()]; });
	return {[World, bLive, Ids = std::move(Order)]
		{
			const auto Find = World->Contender.Finder();
			std::size_t Health = 0;
			for (const auto Id : Ids)
			{
				if (const auto* const Unit = Find(Id))
				{
					Health += Unit->Health;
				}
			}
			Require(Health == (bLive ? Lookups : 0), "live ids to resolve, and dead ones not to");
			return Lookups;
		}};
}

void DeclareLookups()
{
	for (const std::size_t Size : Sizes)
	{
		const auto AddLive = [Size]<class T>()
		{ AddTimed("Look up a live id and read", Size, T::Name, [Size] { return LookUp<T>(Size, true); }); };
		ForEachSafeContender(AddLive);
		AddLive.operator()<FWithSubsystem>();
		AddLive.operator()<FWithArray>();
		ForEachSafeContender([Size]<class T>()
			{ AddTimed("Look up a dead id", Size, T::Name, [Size] { return LookUp<T>(Size, false); }); });
	}
}

const bool bLookupsAdded = AddSuite(DeclareLookups);
} // namespace
} // namespace Bench
