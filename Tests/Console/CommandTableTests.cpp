#include <Idable/Console.h>

#include "Mentions.h"

#include <stdexcept>

BOOST_AUTO_TEST_SUITE(CommandTable)

using namespace Idable;
using Testing::FailsMentioning;
using Testing::Mentions;
using FWords = std::vector<std::string>;

struct FEchoTable
{
	FEchoTable() { BOOST_REQUIRE(Table.Add(Echo("Game.Echo", "[Word]..."))); }

	FCommand Echo(std::string Name, std::string Usage = "")
	{
		return {std::move(Name), std::move(Usage), "Keeps its arguments.",
			[this](FCommandArguments Arguments)
			{
				Heard.assign(Arguments.begin(), Arguments.end());
				return FCommandReply();
			}};
	}

	FWords Split(const std::string& Text)
	{
		BOOST_REQUIRE(Table.Run("game.ECHO " + Text));
		return Heard;
	}

	FCommandTable Table;
	FWords Heard;
};

BOOST_FIXTURE_TEST_CASE(QuotesGroupAndAreRemoved, FEchoTable)
{
	BOOST_TEST(Split(" a \t b\r\n") == FWords({"a", "b"}));
	BOOST_TEST(Split(R"(Label="a b" "" "(")") == FWords({"Label=a b", "", "("}));
	BOOST_TEST(Split(R"("\"\\\n\t")") == FWords({"\"\\\n\t"}));
	BOOST_TEST(Split(R"(C:\new "C:\My Saves\A")") == FWords({R"(C:\new)", R"(C:\My Saves\A)"}));
}

BOOST_FIXTURE_TEST_CASE(BracketsAtTheStartOfAValueAreKeptAsTyped, FEchoTable)
{
	BOOST_TEST(Split(R"(Queue=(Tank, "Big Gun") b)") == FWords({R"(Queue=(Tank, "Big Gun"))", "b"}));
	BOOST_TEST(Split(R"([[1, 2], "]\" "] b)") == FWords({R"([[1, 2], "]\" "])", "b"}));
	BOOST_TEST(Split("f(a b) A=B=(c d)") == FWords({"f(a", "b)", "A=B=(c", "d)"}));
}

BOOST_FIXTURE_TEST_CASE(AnUnclosedQuoteOrBracketRunsNothing, FEchoTable)
{
	BOOST_TEST(FailsMentioning(Table.Run(R"(Game.Echo "a\)"), "closing \" is missing"));
	BOOST_TEST(FailsMentioning(Table.Run("Game.Echo A=((1)"), "closing ) is missing"));
	BOOST_TEST(Heard.empty());
}

BOOST_FIXTURE_TEST_CASE(ARawArgumentIsTheRestOfTheLine, FEchoTable)
{
	FCommand Lua = Echo("Lua", "Chunk");
	Lua.bRawArgument = true;
	BOOST_REQUIRE(Table.Add(Lua));
	BOOST_REQUIRE(Table.Run("Lua  print('\"',  1)"));
	BOOST_TEST(Heard == FWords({"print('\"',  1)"}));
	BOOST_TEST(FailsMentioning(Table.Run("Lua "), "Usage: Lua Chunk"));
}

BOOST_FIXTURE_TEST_CASE(TheUsageBoundsTheNumberOfArguments, FEchoTable)
{
	BOOST_REQUIRE(Table.Add(Echo("Move", "Id [X Y]")));
	BOOST_REQUIRE(Table.Add(Echo("Set", "Id Property=Value...")));
	BOOST_CHECK(Table.Run("Move a") && Table.Run("Move a 1 2") && Table.Run("Set a b c d"));
	BOOST_TEST(FailsMentioning(Table.Run("Move a 1 2 3"), "Too many"));
	BOOST_TEST(FailsMentioning(Table.Run("Set a"), "Too few arguments. Usage: Set Id Property=Value..."));
}

BOOST_FIXTURE_TEST_CASE(AMistypedCommandGetsTheNearestMatch, FEchoTable)
{
	for (const char* Line : {"Game.Ehco 1", "echo", "Help Gme.Echo"})
	{
		BOOST_TEST(FailsMentioning(Table.Run(Line), "Did you mean Game.Echo?"));
	}
	BOOST_TEST(FailsMentioning(Table.Run("Xylophone"), "'Xylophone'. Run Help"));
}

BOOST_FIXTURE_TEST_CASE(ALineJustOverTheLimitIsRefused, FEchoTable)
{
	std::string Line = "Game.Echo ";
	Line.resize(FCommandTable::MaxLineLength, 'x');
	BOOST_CHECK(Table.Run(Line));
	BOOST_TEST(FailsMentioning(Table.Run(Line + 'x'), "over the limit"));
}

BOOST_FIXTURE_TEST_CASE(CommandsComeTogetherAndLeaveWithTheirOwner, FEchoTable)
{
	auto Owner = std::make_shared<int>();
	BOOST_TEST(FailsMentioning(Table.Add({Echo("A"), Echo("HELP")}, Owner), "'HELP' already"));
	BOOST_TEST(FailsMentioning(Table.Add({Echo("A"), Echo("a")}, Owner), "'a' already"));
	BOOST_TEST(FailsMentioning(Table.Add(Echo("A B")), "one word"));
	BOOST_TEST(Table.List().size() == 2U);

	BOOST_REQUIRE(Table.Add({Echo("B"), Echo("A")}, Owner));
	BOOST_TEST(Table.List().front().Name == "A");
	Owner.reset();
	BOOST_TEST(FailsMentioning(Table.Run("A"), "no command"));
	BOOST_CHECK(Table.Add(Echo("A")) && Table.Run("A"));
}

BOOST_FIXTURE_TEST_CASE(ACommandCanReplaceItselfWhileItRuns, FEchoTable)
{
	auto Owner = std::make_shared<int>();
	const auto Reload = [&, Line = std::string("Reload with-a-word-that-lives-on-the-heap")](FCommandArguments)
	{
		Owner.reset();
		BOOST_REQUIRE(Table.Add(Echo("Reload", "Word")));
		return Table.Run(Line);
	};
	BOOST_REQUIRE(Table.Add({{"Reload", "", "", Reload}}, Owner));
	BOOST_REQUIRE(Table.Run("Reload"));
	BOOST_TEST(Heard.size() == 1U);
}

BOOST_FIXTURE_TEST_CASE(AnExceptionFailsOnlyItsCommand, FEchoTable)
{
	const auto Throw = [](FCommandArguments) -> FCommandReply { throw std::runtime_error("out of mana"); };
	BOOST_REQUIRE(Table.Add({"Cast", "", "", Throw}));
	BOOST_TEST(FailsMentioning(Table.Run("Cast"), "Cast threw an exception: out of mana"));
}

BOOST_FIXTURE_TEST_CASE(CompletionOffersWhatTheLastWordStarts, FEchoTable)
{
	FCommand Build = Echo("Game.Build", "Unit [Count]");
	Build.Complete = [](FCommandArguments Before) {
		return Before.empty() ? FWords{"Tower", "Gun", "Tank"} : FWords();
	};
	BOOST_REQUIRE(Table.Add(Build));
	BOOST_TEST(Table.Complete("game.") == FWords({"Game.Build", "Game.Echo"}));
	BOOST_TEST(Table.Complete("Game.Build t") == FWords({"Tank", "Tower"}));
	BOOST_TEST(Table.Complete("Game.Build ").size() == 3U);
	BOOST_TEST(Table.Complete("Game.Build Tank ").empty());
	BOOST_TEST(Table.Complete("Help h") == FWords({"Help"}));
}

BOOST_FIXTURE_TEST_CASE(HelpExplainsEveryCommandOrOne, FEchoTable)
{
	BOOST_TEST(Mentions(ToText(Table.Run("Help")), "Game.Echo  [Word]...  Keeps its arguments.\nHelp  "));
	BOOST_TEST(ToJson(Table.Run("Help game.echo")) ==
		R"({"ok":true,"commands":[{"name":"Game.Echo","usage":"[Word]...","help":"Keeps its arguments."}]})");
}

BOOST_AUTO_TEST_SUITE_END()
