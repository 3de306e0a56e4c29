#pragma once

#include <Idable/Core.h>

#include <algorithm>
#include <cstdlib>

namespace Skirmish
{
/** A place on the field. Whole numbers give the same battle on every platform, and short ones cannot overflow. */
struct FPoint
{
	std::int16_t X = 0;
	std::int16_t Y = 0;

	/** Lets a property hold this struct. */
	static void DeclareFields(Idable::TIdFields<FPoint>& Fields)
	{
		Fields.Property("X", &FPoint::X).Property("Y", &FPoint::Y);
	}

	/** A diagonal step counts as one. */
	int DistanceTo(FPoint Other) const { return std::max(std::abs(Other.X - X), std::abs(Other.Y - Y)); }

	/** The point that is at most Steps nearer to Goal. */
	FPoint Towards(FPoint Goal, int Steps) const
	{
		const auto Approach = [Steps](int From, int To)
		{ return static_cast<std::int16_t>(std::clamp(To, From - Steps, From + Steps)); };
		return {Approach(X, Goal.X), Approach(Y, Goal.Y)};
	}

	bool operator==(const FPoint&) const = default;
};
} // namespace Skirmish
