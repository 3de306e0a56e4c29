#include "Shared.h"

#include <Idable/Signals.h>

/** Spawns one apple and two pears, in an order that differs between the two libraries. */
IDABLE_EXPORT bool SIDE(Idable::FIdSubsystem& Ids)
{
	Ids.OnReset().connect([] {}).disconnect(); // the slot lingers, and is freed by Core
#ifdef SIDE_First
	return Ids.Spawn<FApple>() && Ids.Spawn<FPear>() && Ids.Spawn<FPear>();
#else
	return Ids.Spawn<FPear>() && Ids.Spawn<FPear>() && Ids.Spawn<FApple>();
#endif
}
