// Skirmish: two teams build soldiers and fight, with no player. Read this file first, then Unit.h and Factory.h.

#include <Idable/GameModule.h>

#include "Commands.h"
#include "Factory.h"
#include "Match.h"
#include "Projectile.h"
#include "Soldier.h"

namespace Skirmish
{
/** It has no state of its own. What is not in a declared property is invisible to the console and the checksum. */
class FSkirmishModule final : public IGameModule
{
public:
	void RegisterClasses(FIdSubsystem& Ids) override
	{
		IUnit::Declare(Ids);
		IFactory::Declare(Ids);
		FSoldier::Declare(Ids);
		FUnitFactory::Declare(Ids);
		FProjectile::Declare(Ids);
		FMatch::Declare(Ids);
	}

	TIdResult<> AddCommands(FGameWorld& World) override { return AddMatchCommands(World.Commands(), World.Ids()); }

	TIdResult<> BeginPlay(FGameWorld& World) override
	{
		FIdSubsystem& Ids = World.Ids();
		return Ids.Role() == EIdRole::Authority ? FMatch::Start(Ids, FMatch::DefaultSeed) : TIdResult<>();
	}

	void Tick(FGameWorld& World, float /*DeltaSeconds*/) override
	{
		FIdSubsystem& Ids = World.Ids();
		if (FMatch* const Match = Ids.First<FMatch>(); Match && Ids.Role() == EIdRole::Authority)
		{
			Match->Tick(Ids);
		}
	}
};
} // namespace Skirmish

IDABLE_GAME_MODULE(Skirmish::FSkirmishModule)
