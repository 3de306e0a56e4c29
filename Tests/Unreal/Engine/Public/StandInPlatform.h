#pragma once

// This folder stands in for the part of Unreal's documented API that the binding uses. It is no part of the engine.

#include "../../../Support/UnrealMacros.h"

#include <cstdlib>

#undef check
#undef verify
#define check(Condition) ((Condition) ? void() : std::abort())
#define verify(Condition) check(Condition)

#define DLLEXPORT __attribute__((visibility("default")))
#define DLLIMPORT __attribute__((visibility("default")))
#define WITH_EDITOR 1
#define WITH_DEV_AUTOMATION_TESTS 1

// NOLINTBEGIN(readability-identifier-naming)
using uint8 = unsigned char;
using int32 = int;
using uint32 = unsigned;
using TCHAR = char16_t;
// NOLINTEND(readability-identifier-naming)
