// Skirmish: two teams build soldiers and fight, with no player. Read this file first, then Unit.h and Factory.h.

#include <Idable/GameModule.h>

#include "Commands.h"
#include "Factory.h"
#include "Match.h"
#include "Orders.h"
#include "Rules.h"
#include "Soldier.h"

namespace Skirmish
{
/** It keeps none of the battle. What is not in a declared property is invisible to the console and the checksum. */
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

	TIdResult<> BeginPlay(FGameWorld& World) override
	{
		FIdSubsystem& Ids = World.Ids();
		IDABLE_TRY_LET(Loaded, FRules::Load(Ids, World.Content()));
		Rules = std::move(Loaded);
		IDABLE_TRY(AddMatchCommands(World.Commands(), Ids, *Rules));
		IDABLE_TRY(RegisterOrders(World.Net(), Ids));
		IDABLE_TRY(AddOrderCommands(World));
		return Ids.Role() == EIdRole::Authority ? FMatch::Start(Ids, *Rules, FMatch::DefaultSeed) : TIdResult<>();
	}

	void Tick(FGameWorld& World, float /*DeltaSeconds*/) override
	{
		FIdSubsystem& Ids = World.Ids();
		const bool bWasClient = std::exchange(bClient, Ids.Role() == EIdRole::Replica);
		if (bClient)
		{
			return; // the server plays
		}
		if (FMatch* const Match = Ids.First<FMatch>())
		{
			Match->Tick(Ids, *Rules);
		}
		else if (bWasClient) // the server's match has gone with the connection
		{
			LogFailure(Ids, FMatch::Start(Ids, *Rules, FMatch::DefaultSeed));
		}
	}

	void EndPlay(FGameWorld& /*World*/) override { Rules.reset(); }

private:
	std::unique_ptr<FRules> Rules;
	bool bClient = false;
};
} // namespace Skirmish

IDABLE_GAME_MODULE(Skirmish::FSkirmishModule)
