#include <Idable/Internal/Claiming.h>

#include "World.h"

namespace Idable::Detail
{
void FinishWorkOfNextTick(FIdSubsystem& Ids)
{
	FWorld& World = FWorld::Of(Ids);
	IDABLE_ASSERT(!World.Events().IsBusy());
	World.Life().FinishWaitingWork();
}

std::vector<FAnyId> AbsentTargetsOf(const FIdSubsystem& Ids, std::span<const FAnyId> Holders)
{
	FWorld& World = FWorld::Of(Ids);
	std::vector<FAnyId> Absent;
	for (const FAnyId Holder : Holders)
	{
		World.Links().AppendTargetsOf(Holder, Absent);
	}
	std::erase_if(Absent, [&World](FAnyId Target) { return !World.Elsewhere().Has(Target); });
	return Absent;
}
} // namespace Idable::Detail
