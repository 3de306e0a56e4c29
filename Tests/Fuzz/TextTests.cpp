#include "Fuzz.h"
#include "Saving.h"

#include <Idable/Console.h>
#include <Idable/Ini.h>

#include <set>

using namespace Idable;
using namespace Idable::Testing;

BOOST_FIXTURE_TEST_CASE(IdText, FCampaignWorld)
{
	PlayCampaign(Ids);
	Fuzz({"Unit:PermSync.1", "unit:Frost.7", "Unit:251.16777215", "Unit:0xFB00000C", "Factory:1", "null"},
		[&](std::string_view Text)
		{
			const TIdResult<FAnyId> Id = ParseId(Ids, Text);
			if (Id)
			{
				const TIdResult<FAnyId> Again = ParseId(Ids, ToString(Ids, *Id));
				BOOST_TEST((Again && *Again == *Id));
				BOOST_TEST((Ids.Why(*Id).State == EIdState::Alive) == (Ids.Find(*Id) != nullptr));
			}
			return Took(Id);
		});
}

namespace
{
/** A campaign, with all commands but those that write files. */
struct FCampaignConsole : FCampaignWorld
{
	FCampaignConsole()
	{
		PlayCampaign(Ids);
		BOOST_REQUIRE(AddCoreCommands(All, Ids));
		for (const FCommand& Command : All.List())
		{
			if (Command.Name != "Help" && !Command.Usage.starts_with("File"))
			{
				BOOST_REQUIRE(Commands.Add(Watched(Command)));
			}
		}
		FirstState = State();
	}

	FCommand Watched(FCommand Command)
	{
		Command.Run = [this, Run = Command.Run, bIsQuery = IsQuery(Command.Name)](FCommandArguments Arguments)
		{
			TIdResult<FCommandReply> Reply = Run(Arguments);
			bMayHaveChanged = !Reply || !bIsQuery;
			return Reply;
		};
		return Command;
	}

	static bool IsQuery(const std::string& Name)
	{
		static const std::set<std::string> Changing{
			"Ids.Spawn", "Ids.Set", "Ids.Alias", "Ids.Delete", "Ids.Call", "Ids.Clone", "Ids.Park", "Ids.Unpark"};
		return !Changing.contains(Name);
	}

	/**
	 * A save takes longer than all the rest, so there is none after a line that reaches no command, or after a query
	 * that succeeds. If such a query does change the world, a later failed command is blamed for it, unless a changing
	 * command has had the world replaced by then.
	 */
	bool HasChanged() { return std::exchange(bMayHaveChanged, false) && State() != FirstState; }

	/** A save lacks the temporary objects, so their number is added. */
	std::string State() const { return Saved(Ids) + std::to_string(Ids.Count<IUnit>()); }

	FCommandTable All;
	FCommandTable Commands;
	std::string FirstState;
	bool bMayHaveChanged = false;
};
} // namespace

BOOST_AUTO_TEST_CASE(ConsoleLine)
{
	// Most lines change nothing, so the next one can have the same world.
	std::optional<FCampaignConsole> Console;
	Fuzz({R"(Ids.Spawn Soldier Group=Frost Index=9 Label="Old \"Oak\"\n" Spot=(X=1.5,Y=-2e3) Kind=Archer Rank=7)",
			 "Ids.Set Factory:1 Queue=[Pike,\"Long bow\"] Built=[Unit:PermSync.1,null]",
			 "Ids.List Unit Health=100 Limit=2", "Ids.List Unit Health<=100 Label~oak Spot!=(X=1) Sort=-Spot.Y Skip=1",
			 "Ids.List Unit Class=Barracks Queue~Pike $Show=Health,Built[0] Sort=Target",
			 "Ids.Describe Unit:PermSync.1", R"(Ids.Set Unit:PermSync.1 Label="\x{1B}" Spot.X=-Infinity)",
			 "Ids.Classes Soldier", "Ids.Call Unit:PermSync.1 Hurt 5", "Ids.Delete Unit:Base.2",
			 "Ids.Refs Unit:Frost.7", "Ids.Why Unit:Marsh.7", "Ids.Stats", "Ids.Unloaded Unit Limit=3",
			 "Ids.Orphans Factory", "Ids.Deletions Unit", "Ids.Tree Unit:PermSync.1 Limit=1",
			 "Ids.Set Unit:PermSync.1 Kind=Archer", "Help Ids.Find"},
		[&Console](std::string_view Line)
		{
			if (!Console)
			{
				Console.emplace();
				ForgetCoverage();
			}
			Console->Commands.Complete(Line);
			const TIdResult<FCommandReply> Reply = Console->Commands.Run(Line);
			const bool bChanged = Console->HasChanged();
			BOOST_TEST((Reply || !bChanged));
			BOOST_TEST(ToJson(Reply).find_first_of(std::string_view("\n\x1B\0", 3)) == std::string::npos);
			BOOST_TEST(ToText(Reply).find_first_of(std::string_view("\r\x1B\0", 3)) == std::string::npos);
			if (bChanged)
			{
				Console.reset();
			}
			return Took(Reply);
		});
}

static void ReadEveryWay(const FIdIniValue& Value, int Depth)
{
	for (const TIdResult<>& Read : std::array<TIdResult<>, 4>{
			 Value.ParseBool(), Value.ParseInteger(-5, 5), Value.ParseNumber(), Value.ParsePath()})
	{
		BOOST_TEST((Read || Read.Error().Message.starts_with("Mod/Game.ini:")));
	}
	const TIdResult<std::vector<FIdIniField>> Fields = Value.ParseFields();
	for (const FIdIniField& Field : Fields&& Depth < 4 ? std::span(*Fields) : std::span<const FIdIniField>())
	{
		ReadEveryWay(Field.Value, Depth + 1);
	}
}

BOOST_AUTO_TEST_CASE(Ini)
{
	Fuzz({"; Tables\n[A.B]\n+T=(Name=\"Enemy\",File=\"..\\\\E.csv\",Columns=(W=\"Row<W>\"))\n.T=1\n-T=1\r\n!U=\nV=Yes "
		  "; on\n",
			 "[S]\nP=../a/b\nN=-1.5e3\nL=one \\\n two\nQ=\"a\\n\\\"b\"\n"},
		[](std::string_view Text)
		{
			FIdIni Settings;
			Settings.MarkAsPaths("S", "P");
			const bool bTook = Took(Settings.ReadText("Mod/Game.ini", Text));
			for (const FIdIniSection& Section : Settings.Sections())
			{
				for (const FIdIniKey& Key : Section.Keys)
				{
					BOOST_TEST(Settings.Values(Section.Name, Key.Name).size() == Key.Values.size());
					std::ranges::for_each(Key.Values, [](const FIdIniValue& Value) { ReadEveryWay(Value, 0); });
				}
			}
			return bTook;
		});
}
