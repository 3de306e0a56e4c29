#pragma once

// All that gameplay code needs, and no Boost. Add Signals.h to connect slots, and Reflection.h to work by name.

#include <Idable/IdObject.h>
#include <Idable/Subsystem.h>
