// All that binds Idable to an engine: own a subsystem, give it a log and a console, and drive it with the games.

#include <Idable/Console.h>
#include <Idable/Core.h>
#include <Idable/Detail/Text.h>
#include <Idable/GameModule.h>

#include <optional>
#include <vector>

namespace Idable
{
namespace
{
class FIdableModule final : public IHostModule
{
public:
	TIdResult<> BeginPlay(IHost& Host) override
	{
		FIdSettings Settings;
		Settings.Log = [&Host](EIdLogLevel Level, std::string_view Message) { Host.Log(Level, Message); };
		Ids.emplace(std::move(Settings));
		World.emplace(*Ids, Host.Commands());

		TIdResult<> Begun = BeginGames(Host);
		if (!Begun)
		{
			EndPlay();
		}
		return Begun;
	}

	void Tick(float DeltaSeconds) override
	{
		for (IGameModule* Game : Playing)
		{
			Game->Tick(*World, DeltaSeconds);
		}
		Ids->Tick();
	}

	void EndPlay() override
	{
		for (; !Playing.empty(); Playing.pop_back())
		{
			Playing.back()->EndPlay(*World);
		}
		Ids.reset(); // deletes what is left, while the games that its slots refer to still exist
	}

private:
	TIdResult<> BeginGames(IHost& Host)
	{
		IDABLE_TRY(AddCoreCommands(Host.Commands(), *Ids));

		std::vector<std::pair<std::string_view, IGameModule*>> Games;
		for (const FHostedModule& Module : Host.Modules())
		{
			if (auto* Game = static_cast<IGameModule*>(Module.Instance->FindInterface(Detail::GameInterface)))
			{
				Games.emplace_back(Module.Name, Game);
				Game->RegisterClasses(*Ids);
			}
		}
		for (const auto& [Name, Game] : Games)
		{
			IDABLE_TRY(Blame(Name, Game->AddCommands(*World)));
		}
		for (const auto& [Name, Game] : Games)
		{
			IDABLE_TRY(Blame(Name, Game->BeginPlay(*World)));
			Playing.push_back(Game);
		}
		return {};
	}

	static TIdResult<> Blame(std::string_view Game, const TIdResult<>& Result)
	{
		return Result ? Result : Detail::Fail(Result.Error().Code, Game, ": ", Result.Error().Message);
	}

	std::optional<FIdSubsystem> Ids;
	std::optional<FGameWorld> World;
	std::vector<IGameModule*> Playing;
};
} // namespace
} // namespace Idable

IDABLE_HOST_MODULE(Idable::FIdableModule)
