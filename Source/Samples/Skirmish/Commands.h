#pragma once

#include <Idable/Console.h>

namespace Skirmish
{
/** Adds Skirmish.Status and Skirmish.Restart. They leave the table when the subsystem goes. */
Idable::TIdResult<> AddMatchCommands(Idable::FCommandTable& Commands, Idable::FIdSubsystem& Ids);
} // namespace Skirmish
