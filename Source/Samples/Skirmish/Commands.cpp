#include "Commands.h"

#include "Factory.h"
#include "Match.h"
#include "Projectile.h"

#include <charconv>

namespace Skirmish
{
namespace
{
/** A command returns fields. The console lays them out as a table for people, and as JSON for tools. */
TIdResult<FCommandReply> Status(const FIdSubsystem& Ids)
{
	const FMatch* const Match = Ids.First<FMatch>();
	if (!Match)
	{
		return FIdError{EIdError::NotFound, "There is no match. Run Skirmish.Restart to begin one."};
	}
	FIdList Rows;
	for (const FNameId Team : Teams)
	{
		Rows.emplace_back(FIdRecord{{"team", Team}, {"wins", Match->WinsOf(Team)},
			{"units", CountInTeam<IUnit>(Ids, Team)}, {"factories", CountInTeam<IFactory>(Ids, Team)}});
	}
	return FCommandReply{{{"seed", Match->GetSeed()}, {"round", Match->Round()},
		{"projectiles", Ids.Count<FProjectile>()}, {"teams", std::move(Rows)}}};
}

TIdResult<FCommandReply> Restart(FIdSubsystem& Ids, const FRules& Rules, FCommandArguments Arguments)
{
	std::uint32_t Seed = FMatch::DefaultSeed;
	if (!Arguments.empty())
	{
		const std::string& Text = Arguments[0];
		const auto [Stop, Error] = std::from_chars(Text.data(), Text.data() + Text.size(), Seed);
		if (Error != std::errc() || Stop != Text.data() + Text.size())
		{
			return FIdError{EIdError::InvalidValue, "A seed is a whole number from 0 to 4294967295."};
		}
	}
	const TIdResult<> Started = FMatch::Start(Ids, Rules, Seed);
	return Started ? Status(Ids) : Started.Error();
}
} // namespace

TIdResult<> AddMatchCommands(FCommandTable& Commands, FIdSubsystem& Ids, const FRules& Rules)
{
	const auto RunStatus = [&Ids](FCommandArguments) { return Status(Ids); };
	const auto RunRestart = [&Ids, &Rules](FCommandArguments Arguments) { return Restart(Ids, Rules, Arguments); };
	std::vector<FCommand> Own{
		{"Skirmish.Status", "", "Shows the round, the score and each team's strength.", RunStatus},
		{"Skirmish.Restart", "[Seed]", "Begins a new match. The same seed plays the same battle.", RunRestart},
	};
	return Commands.Add(std::move(Own), Ids.Lifetime());
}
} // namespace Skirmish
