#pragma once

#include <Idable/Console.h>

namespace Skirmish
{
struct FRules;

/** Adds Skirmish.Status and Skirmish.Restart. They leave the table when the subsystem goes. */
Idable::TIdResult<> AddMatchCommands(Idable::FCommandTable& Commands, Idable::FIdSubsystem& Ids, const FRules& Rules);
} // namespace Skirmish
