#pragma once

#include <Idable/NameId.h>

#include <array>

namespace Skirmish
{
/** What all soldiers of one kind share. Times are in frames. */
struct FKind
{
	Idable::FNameId Name;
	std::int16_t Health = 0;
	std::int16_t Damage = 0;
	int Speed = 0;
	int Range = 0;
	std::uint32_t ReloadTime = 0;
	std::uint32_t BuildTime = 0;
};

/** The table of names is ready before any static, so a constant can hold one. */
inline const std::array<FKind, 3> Kinds{{
	{IDABLE_NAME("Rifleman"), 60, 12, 3, 120, 20, 60},
	{IDABLE_NAME("Sniper"), 30, 35, 2, 240, 60, 90},
	{IDABLE_NAME("Brute"), 140, 25, 2, 30, 25, 110},
}};

/** The kind with this name, or null. */
inline const FKind* FindKind(Idable::FNameId Name)
{
	for (const FKind& Kind : Kinds)
	{
		if (Kind.Name == Name)
		{
			return &Kind;
		}
	}
	return nullptr;
}
} // namespace Skirmish
