#include <Idable/Console.h>
#include <Idable/GameModule.h>

#include "Tree.h"

#include <cstdio>

using namespace Idable;

class FOrchard final : public IGameModule
{
public:
	void RegisterClasses(FIdSubsystem& Ids) override
	{
		Ids.RegisterType<ITree>().Property("Age", &ITree::Age);
		Ids.RegisterClass<FTree>().Property("Label", &FTree::Label);
	}

	TIdResult<> AddCommands(FGameWorld& World) override
	{
		return World.Commands().Add({"Orchard.Count", "", "Counts the trees.", [&World](FCommandArguments) {
										 return FCommandReply{{{"trees", World.Ids().Count<ITree>()}}};
									 }});
	}

	TIdResult<> BeginPlay(FGameWorld& World) override
	{
		std::puts("A game's own output must not get among the JSON.");
		std::fflush(stdout);
		return World.Ids().Spawn<FTree>();
	}

	void Tick(FGameWorld& World, float /*DeltaSeconds*/) override
	{
		World.Ids().ForEach<ITree>([](ITree& Tree) { ++Tree.Age; });
	}

	void EndPlay(FGameWorld& World) override
	{
		World.Ids().Log(EIdLogLevel::Info, "Trees at the end: " + std::to_string(World.Ids().Count<ITree>()));
	}
};

IDABLE_GAME_MODULE(FOrchard)
