// Walking all objects of a type and reading each; and the memory that the ids take.

#include "Bench.h"
#include "Contenders.h"

namespace Bench
{
namespace
{
struct IBare : Idable::IIdable<IBare>
{
};

enum class EHistory : std::uint8_t
{
	Fresh,
	Churned,
	Thinned, ///< One object in a hundred has survived.
};

template <class TContender>
std::shared_ptr<TPopulation<TContender>> Populate(std::size_t Size, EHistory History, std::size_t Turnovers = 5)
{
	if (History != EHistory::Thinned)
	{
		return std::make_shared<TPopulation<TContender>>(Size, History == EHistory::Fresh ? 0 : Turnovers);
	}
	const auto World = std::make_shared<TPopulation<TContender>>(Size, 0);
	for (std::size_t Slot = 0; Slot < Size; ++Slot)
	{
		do
		{
			World->Contender.Remove(World->Live[Slot]);
			World->Live[Slot] = World->Contender.Add(World->Objects[Slot]);
		} while (World->Random() % 100 != 0);
	}
	return World;
}

FPass Repeat(std::size_t Size, std::function<std::size_t()> SumOfHealth)
{
	return {[Size, Sum = std::move(SumOfHealth)]
		{
			std::size_t Visits = 0;
			for (; Visits < 1000000; Visits += Size)
			{
				Require(Sum() == Size, "each object once");
			}
			return Visits;
		}};
}

FPass WalkWithIdable(std::size_t Size, EHistory History)
{
	return Repeat(Size,
		[World = Populate<FWithIdable>(Size, History)]
		{
			std::size_t Health = 0;
			World->Contender.Ids.ForEach<IUnit>([&](const IUnit& Unit) { Health += Unit.Health; });
			return Health;
		});
}

/** The same objects in the same order. */
FPass WalkAVector(std::size_t Size, EHistory History)
{
	const auto World = Populate<FWithIdable>(Size, History);
	std::vector<const IUnit*> Pointers;
	World->Contender.Ids.ForEach<IUnit>([&](const IUnit& Unit) { Pointers.push_back(&Unit); });
	return Repeat(Size,
		[World, Units = std::move(Pointers)]
		{
			const auto Add = [](std::size_t Health, const IUnit* Unit) { return Health + Unit->Health; };
			return std::accumulate(Units.begin(), Units.end(), std::size_t{0}, Add);
		});
}

/** What the contender holds on the heap: all that the population does, less the benchmark's own arrays. */
template <class TContender>
double BytesPerId(std::size_t Size, EHistory History)
{
	const std::size_t Before = HeapBytes();
	const auto World = Populate<TContender>(Size, History, 15);
	World->Live = std::vector<typename TContender::FId>();
	World->Dead = std::vector<typename TContender::FId>();
	return static_cast<double>(HeapBytes() - Before - Size * sizeof(FSoldier)) / static_cast<double>(Size);
}

double AllocationsPerThousandSpawns(std::size_t Size, std::size_t WarmingTurnovers, std::size_t Turnovers)
{
	Idable::FIdSubsystem Ids{Idable::FIdSettings{.Log = nullptr}};
	std::vector<FBarracks*> Live(Size);
	std::generate(Live.begin(), Live.end(), [&] { return &*Ids.Spawn<FBarracks>(); });
	std::mt19937_64 Random(1);
	std::size_t Before = 0;
	for (std::size_t Step = 0; Step < (WarmingTurnovers + Turnovers) * Size; ++Step)
	{
		if (Step == WarmingTurnovers * Size)
		{
			Before = HeapCalls();
		}
		FBarracks*& Object = Live[Random() % Size];
		Object->Delete();
		Ids.Tick();
		Object = &*Ids.Spawn<FBarracks>();
	}
	return 1000.0 * static_cast<double>(HeapCalls() - Before) / static_cast<double>(Turnovers * Size);
}

void DeclareWalks()
{
	for (const auto& [Work, History] : {std::pair("Walk all objects", EHistory::Churned),
			 std::pair("Walk where 1 in 100 survives", EHistory::Thinned)})
	{
		// A hundred million births would lap the index, and leave the ids of the laps interleaved.
		for (const std::size_t Size : std::span(Sizes).first(History == EHistory::Thinned ? 3 : 4))
		{
			AddTimed(Work, Size, "Idable", std::bind_front(WalkWithIdable, Size, History));
			AddTimed(Work, Size, "A vector of pointers", std::bind_front(WalkAVector, Size, History));
		}
	}
	for (const auto& [Work, History] : {std::pair("Memory per id, fresh", EHistory::Fresh),
			 std::pair("Memory per id, 15 turnovers", EHistory::Churned),
			 std::pair("Memory per id, 1 in 100 survives", EHistory::Thinned)})
	{
		for (const std::size_t Size : std::span(Sizes).subspan(2, History == EHistory::Thinned ? 1 : 2))
		{
			ForEachSafeContender(
				[Size, Title = Work, Past = History]<class T>()
				{
					if (std::string_view(T::Name).find("owning") == std::string_view::npos)
					{
						AddFigure(Title, Size, T::Name, "bytes", std::bind_front(BytesPerId<T>, Size, Past));
					}
				});
		}
	}
	AddFigure("Memory in an object, by its ids", 2, "Idable", "bytes",
		[] { return static_cast<double>(sizeof(Idable::TIdObject<IFactory, IBare>)); });
	AddFigure("Allocations per 1000 warm spawns", 100000, "Idable", "calls",
		[] { return AllocationsPerThousandSpawns(100000, 12, 3); });
	AddFigure("Allocations per 1000 spawns after 30 turnovers", 100000, "Idable", "calls",
		[] { return AllocationsPerThousandSpawns(100000, 30, 10); });
}

const bool bWalksAdded = AddSuite(DeclareWalks);
} // namespace
} // namespace Bench
