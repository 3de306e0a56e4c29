#include "World.h"

#include <algorithm>

namespace Idable::Detail
{
FWorld::FWorld(FIdSubsystem& InIds, FIdSettings InSettings)
	: Ids(InIds), Settings(std::move(InSettings)), Schema(*this, InIds.Maps), Deletions(Settings.RememberedDeletions),
	  Ending([this](const FEnding& Ended) { DropIds(*this, Ended); })
{
}

FSignal& ResetSignalOf(FWorld& World)
{
	return MakeIfAbsent(World.Reset);
}

FObserver::FObserver(FIdSubsystem& InIds) : Observed(&InIds)
{
	std::vector<FObserver*>& Observers = FWorld::Of(InIds).Observers;
	const auto Gap = std::find(Observers.begin(), Observers.end(), nullptr);
	(Gap == Observers.end() ? Observers.emplace_back() : *Gap) = this;
}

void FObserver::Detach()
{
	if (Observed)
	{
		std::vector<FObserver*>& Observers = FWorld::Of(*std::exchange(Observed, nullptr)).Observers;
		*std::find(Observers.begin(), Observers.end(), this) = nullptr;
	}
}

void FWorld::DropListeners()
{
	Lifetime.reset();
	Notify([](FObserver& Observer) { Observer.Detach(); });

	// A slot's captures can call the subsystem as they are destroyed, so they go while it is whole.
	for (std::size_t At = 0; At < Schema.Types.size(); ++At) // NOLINT(modernize-loop-convert): they can declare types
	{
		Schema.Types[At]->Signals = {};
	}
	Reset.reset();
	Unconnected.reset();
}
} // namespace Idable::Detail
