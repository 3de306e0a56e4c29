// A second plugin, which meets the first one's type in another library.

#include <Idable/GameModule.h>

#include "Tree.h"

using namespace Idable;

class FBees final : public IGameModule
{
public:
	TIdResult<> BeginPlay(FGameWorld& World) override
	{
		World.Ids().Log(EIdLogLevel::Info, "Trees when the bees came: " + std::to_string(World.Ids().Count<ITree>()));
		return {};
	}
};

IDABLE_GAME_MODULE(FBees)
