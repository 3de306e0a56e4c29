#pragma once

#include "Kinds.h"
#include "Unit.h"

namespace Skirmish
{
struct IFactory; // an id needs only the type's name

/** Walks to the nearest enemy and shoots until it is dead. */
class FSoldier final : public TIdObject<IUnit>
{
public:
	/** For Ids.Spawn, which sets the properties afterwards. */
	FSoldier() = default;

	/** Spawn passes its arguments here, so the soldier is complete when OnRegistered fires. */
	FSoldier(const FKind& InKind, FNameId InTeam, FPoint InPosition, TId<IFactory> InHome = {});

	/** Declares the class, which also has all that IUnit declares. */
	static void Declare(FIdSubsystem& Ids);

	void Tick(FIdSubsystem& Ids, FMatch& Match) override;

private:
	const IUnit* NearestEnemy(const FIdSubsystem& Ids) const;
	void Shoot(FIdSubsystem& Ids, FMatch& Match, const FKind& Stats);

	FNameId Kind = Kinds.front().Name;
	TId<IUnit> Target;
	TId<IFactory> Home;        ///< Supplies it. Without one, reloading takes twice as long.
	std::uint32_t ReadyAt = 0; ///< A time on the match's clock, since a countdown would be a change in every frame.
};
} // namespace Skirmish
