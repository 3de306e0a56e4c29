// Deleting an object with two ids and registering it again, with one listener for the deletion.

#include "Bench.h"
#include "Contenders.h"

#include <Idable/Signals.h>

#include <boost/signals2/signal.hpp>

namespace Bench
{
namespace
{
struct FRenewWithIdable
{
	using FId = Idable::TId<IUnit>;
	static constexpr const char* Name = "Idable";

	FRenewWithIdable()
	{
		Ids.OnDeleting<IUnit>().connect([this](const IUnit& Unit) { Heard += Unit.Health; });
	}

	FId Add(FBarracks& Object)
	{
		static_cast<void>(Ids.Register(Object));
		return Idable::IdOf<IUnit>(Object);
	}

	void Remove(FId Id) { Ids.Delete(Id); }

	std::size_t Heard = 0;
	Idable::FIdSubsystem Ids{Idable::FIdSettings{.Log = nullptr}};
};

#ifdef IDABLE_WITH_ENTT
struct FRenewWithEntt
{
	using FId = entt::entity;
	static constexpr const char* Name = "EnTT";

	FRenewWithEntt() { Registry.on_destroy<IUnit*>().connect<&FRenewWithEntt::Hear>(*this); }
	void Hear(entt::registry&, FId Id) { Heard += Units.get(Id)->Health; }

	FId Add(FBarracks& Object)
	{
		const FId Id = Registry.create();
		Units.emplace(Id, &Object);
		Factories.emplace(Id, &Object);
		return Id;
	}

	void Remove(FId Id) { Registry.destroy(Id); }

	std::size_t Heard = 0;
	entt::registry Registry;
	entt::storage_for_t<IUnit*>& Units = Registry.storage<IUnit*>();
	entt::storage_for_t<IFactory*>& Factories = Registry.storage<IFactory*>();
};
#endif

/** Each object has a Deleting signal, to which each of its two registries connects. The first is the listener too. */
struct FRenewWithSignals
{
	using FId = std::uint32_t;
	static constexpr const char* Name = "A signal each, std::unordered_map";

	struct FEntry
	{
		IUnit* Unit;
		std::unique_ptr<boost::signals2::signal<void()>> Deleting = std::make_unique<boost::signals2::signal<void()>>();
	};

	FId Add(FBarracks& Object)
	{
		const FId Id = ++Last;
		auto& Deleting = *Units.emplace(Id, FEntry{&Object}).first->second.Deleting;
		Factories.emplace(Id, &Object);
		Deleting.connect([this, Id, &Object] { Heard += Object.Health * Units.erase(Id); });
		Deleting.connect([this, Id] { Factories.erase(Id); });
		return Id;
	}

	void Remove(FId Id) { (*std::exchange(Units.find(Id)->second.Deleting, nullptr))(); }

	std::size_t Heard = 0;
	std::unordered_map<FId, FEntry> Units;
	std::unordered_map<FId, IFactory*> Factories;
	FId Last = 0;
};

template <class TContender>
FPass Renew(std::size_t Size)
{
	static constexpr std::size_t Renewals = 100000;
	const auto World = std::make_shared<TPopulation<TContender, FBarracks>>(Size, 5);
	const auto Slots = std::make_shared<std::vector<std::uint32_t>>(Renewals);
	return {[World, Slots]
		{
			World->Contender.Heard = 0;
			for (const std::uint32_t Slot : *Slots)
			{
				World->Contender.Remove(World->Live[Slot]);
				World->Live[Slot] = World->Contender.Add(World->Objects[Slot]);
			}
			Require(World->Contender.Heard == Renewals, "every deletion to be heard");
			return Renewals;
		},
		[World, Slots, Size] { std::generate(Slots->begin(), Slots->end(), [&] { return World->Random() % Size; }); }};
}

void DeclareLifetimes()
{
	for (const std::size_t Size : Sizes)
	{
		const auto Add = [Size]<class T>()
		{ AddTimed("Delete and register, with two ids", Size, T::Name, [Size] { return Renew<T>(Size); }); };
		Add.operator()<FRenewWithIdable>();
#ifdef IDABLE_WITH_ENTT
		Add.operator()<FRenewWithEntt>();
#endif
		Add.operator()<FRenewWithSignals>();
	}
}

const bool bLifetimesAdded = AddSuite(DeclareLifetimes);
} // namespace
} // namespace Bench
