#pragma once

#include <Idable/Core.h>
#include <Idable/Signals.h>

#include <map>
#include <random>

namespace Idable::Testing
{
/** Drives a subsystem at random beside a plain map of what each id should resolve to. */
class FModelRun
{
public:
	struct IThing : IIdable<IThing>
	{
		std::uint64_t Serial = 0;
		TId<IThing> Drags; ///< Deleted along with it.
	};

	struct ITwin : IIdable<ITwin>
	{
	};
	struct FThing : TIdObject<IThing, ITwin>
	{
	};

	FModelRun(std::uint64_t Seed, std::size_t InPopulation) : Random(Seed), Population(InPopulation)
	{
		Ids.OnDeleting<IThing>().connect([this](IThing& Thing) { Ids.Delete(Thing.Drags); });
	}

	/** One operation, and a check of what it touched. */
	void Step()
	{
		const std::uint64_t Choice = Random() % 64;
		const TId<IThing> Subject = Pick(Live);
		if (Choice < 28 && Live.size() + Unloaded.size() < Population)
		{
			Choice < 16 ? Spawn() : Register();
		}
		else if (Choice < 48)
		{
			Delete(Subject);
		}
		else if (Choice < 52)
		{
			Move();
		}
		else if (Choice < 55)
		{
			Unload();
		}
		else if (Choice < 58)
		{
			Adopt();
		}
		else if (Choice < 59)
		{
			Delete(Pick(Unloaded));
		}
		else if (Choice < 63)
		{
			Ids.Tick();
		}
		else if (Random() % (Population / 50 + 1) == 0)
		{
			Walk();
		}
		Check(Subject);
		Check(RecentlyDead[Random() % RecentlyDead.size()]);
		Expect(Ids.Count<IThing>() == Live.size() && Ids.Count<ITwin>() == Live.size());
	}

	std::uint64_t Faults = 0;
	std::uint64_t Births = 0;

private:
	struct FExpected
	{
		std::uint64_t Serial = 0;
		TId<ITwin> Twin;
		TId<IThing> Drags;
	};

	using FExpectations = std::map<TId<IThing>, FExpected>;

	void Expect(bool bHolds) { Faults += bHolds ? 0 : 1; }

	/** Mostly a young one, so that some grow very old. */
	TId<IThing> Pick(const FExpectations& Among)
	{
		const auto Age = static_cast<FRawId>(Random() % (Random() % 16 == 0 ? MaxIdIndex : 4 * Population));
		const auto Found = Among.lower_bound({EIdGroup::TempSync, (Newest.Index() - Age) & MaxIdIndex});
		return Found != Among.end() ? Found->first : TId<IThing>();
	}

	void Check(TId<IThing> Id)
	{
		const auto Expected = Live.find(Id);
		const IThing* const Found = Ids.Find(Id);
		Expect(Expected == Live.end() ? !Found
									  : Found && Found->Serial == Expected->second.Serial &&
					IdCast<IThing>(Ids.Find(Expected->second.Twin)) == Found);
	}

	void Enrol(FThing& Thing, FExpected Expected)
	{
		Thing.Serial = Expected.Serial;
		Thing.Drags = Expected.Drags;
		Expected.Twin = IdOf<ITwin>(Thing);
		Expect(Live.emplace(IdOf<IThing>(Thing), Expected).second && !Unloaded.contains(IdOf<IThing>(Thing)));
	}

	void Welcome(FThing& Thing)
	{
		Enrol(Thing, {++Births, {}, Random() % 4 == 0 ? Pick(Live) : TId<IThing>()});
		Newest = IdOf<IThing>(Thing);
		Expect(std::count(RecentlyDead.begin(), RecentlyDead.end(), Newest) == 0);
	}

	void Spawn() { Welcome(*Ids.Spawn<FThing>()); }

	/** Overwrites one of our own objects, which ends it without a Deleting event. */
	FThing& Vacate()
	{
		if (Own.size() < Population / 2 + 1)
		{
			return Own.emplace_back();
		}
		FThing& Thing = Own[Random() % Own.size()];
		Forget(IdOf<IThing>(Thing));
		return Thing = FThing();
	}

	void Register()
	{
		FThing& Thing = Vacate();
		Expect(static_cast<bool>(Ids.Register(Thing)));
		Welcome(Thing);
	}

	void Forget(TId<IThing> Id)
	{
		if (Live.erase(Id) + Unloaded.erase(Id) != 0)
		{
			RecentlyDead[++Deaths % RecentlyDead.size()] = Id;
		}
	}

	void Delete(TId<IThing> Id)
	{
		Expect(Ids.Delete(Id) == (Live.contains(Id) || Unloaded.contains(Id)));
		while (Id)
		{
			const auto Dying = Live.find(Id);
			Forget(std::exchange(Id, Dying == Live.end() ? TId<IThing>() : Dying->second.Drags));
		}
	}

	void Move()
	{
		if (!Own.empty())
		{
			FThing& Thing = Own[Random() % Own.size()];
			std::swap(Thing, Own[Random() % Own.size()]);
			Check(IdOf<IThing>(Thing));
		}
	}

	void Unload()
	{
		if (FThing* const Thing = Own.empty() ? nullptr : &Own[Random() % Own.size()]; Thing && Thing->IsRegistered())
		{
			Unloaded.insert(Live.extract(IdOf<IThing>(*Thing)));
			Expect(static_cast<bool>(Ids.Unload(*Thing)));
		}
	}

	void Adopt()
	{
		if (const TId<IThing> Id = Pick(Unloaded))
		{
			const FExpected Expected = Unloaded.extract(Id).mapped();
			FThing& Thing = Vacate();
			Expect(!Ids.Find(Id) && Ids.Adopt(Thing, Expected.Twin, Id));
			Enrol(Thing, Expected);
		}
	}

	/** Changes the world as it goes, and must still meet exactly the survivors of those that it started with. */
	void Walk()
	{
		const std::uint64_t Start = Births;
		TId<IThing> Previous;
		const auto NextExpected = [&]
		{
			const auto Next = std::find_if(
				Live.upper_bound(Previous), Live.end(), [&](const auto& Each) { return Each.second.Serial <= Start; });
			return Next == Live.end() ? TId<IThing>() : Next->first;
		};
		Ids.ForEach<IThing>(
			[&](IThing& Thing)
			{
				Expect(Thing.GetId() == NextExpected());
				Previous = Thing.GetId();
				switch (Random() % 32)
				{
				case 0: Delete(Pick(Live)); break;
				case 1: Spawn(); break;
				case 2: Move(); break;
				default: break;
				}
			});
		Expect(!NextExpected());
	}

	std::mt19937_64 Random;
	std::size_t Population;
	std::uint64_t Deaths = 0;
	TId<IThing> Newest;
	FExpectations Live;
	FExpectations Unloaded;
	std::array<TId<IThing>, 64> RecentlyDead{};
	std::vector<FThing> Own;

public:
	FIdSubsystem Ids{FIdSettings{.Log = nullptr}};
};
} // namespace Idable::Testing
