#pragma once

#include "Unit.h"

namespace Skirmish
{
/** Follows its target. TIdSelf makes a class its own id type, where an interface would have only one class. */
class FProjectile final : public TIdSelf<FProjectile>
{
public:
	/** For Ids.Spawn, which sets the properties afterwards. */
	FProjectile() = default;

	/** A shot that has just been fired. */
	FProjectile(FPoint InPosition, TId<IUnit> InTarget, std::int16_t InDamage);

	/** Declares the class, in a Temp group: its ids can wrap, so a game can fire any number of shots. */
	static void Declare(FIdSubsystem& Ids);

	/** Flies for one frame, and deletes itself on a hit or if the target is gone. */
	void Tick(FIdSubsystem& Ids);

private:
	FPoint Position;
	TId<IUnit> Target;
	std::int16_t Damage = 0;
};
} // namespace Skirmish
