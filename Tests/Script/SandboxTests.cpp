#include "Scripted.h"

BOOST_AUTO_TEST_SUITE(Sandbox)

BOOST_FIXTURE_TEST_CASE(ItHasNoWayOutOfTheGame, FScripted)
{
	BOOST_TEST(Lua("return io or os or debug or package or require or dofile or loadfile or string.dump") == "[null]");
	BOOST_TEST(Mentions(Lua("return load('\\27Lua', 'x', 'b')"), "attempt to load a binary chunk"));
	BOOST_TEST(Mentions(Lua("\x1BLua"), "attempt to load a binary chunk"));
	BOOST_TEST(Mentions(Lua("setmetatable({}, {__gc = false})"), "no __gc"));
	BOOST_TEST(Mentions(Lua("collectgarbage('stop')"), "invalid option"));
	BOOST_TEST(Lua("return getmetatable(Ids.Spawn('Soldier'))") == R"(["handle"])");
}

BOOST_FIXTURE_TEST_CASE(OrdinaryLuaWorksAsUsual, FScripted)
{
	BOOST_TEST(Lua("x = 2 return load('return x')(), load('return x', 'c', 't', {x = 3})()") == "[2,3]");
	BOOST_TEST(Lua("return xpcall(error, function(e) return e .. '!' end, 'no')") == R"([false,"no!"])");
	BOOST_TEST(Lua("local step = coroutine.wrap(function(a) return xpcall(coroutine.yield, print, a + 1) end) "
				   "return step(1), step(5)") == "[2,true,5]");
	BOOST_TEST(Lua("return coroutine.resume(coroutine.create(error), 'no')") == R"([false,"no"])");
	BOOST_TEST(Lua("print('a', 1, nil) return setmetatable({}, {__index = {k = 1}}).k") == "[1]");
	BOOST_TEST(Log == "a\t1\tnil\n");
}

BOOST_AUTO_TEST_CASE(NothingEscapesTheLimitOnInstructions)
{
	FScripted World({.MaxInstructions = 100000});
	BOOST_TEST(World("function spin() while true do end end") == "[]");
	for (const std::string_view Code : {"spin()", "while true do pcall(spin) end",
			 "while true do xpcall(spin, spin) end", "while true do coroutine.resume(coroutine.create(spin)) end",
			 "coroutine.wrap(function() local x <close> = setmetatable({}, {__close = spin}) spin() end)()",
			 "local x <close> = setmetatable({}, {__close = spin}) spin()",
			 "local function f(n) for i = 1, n > 0 and 20 or 0 do pcall(coroutine.wrap(f), n - 1) end end f(20)",
			 "while true do load(spin) end", "table.sort({3, 2, 1}, spin)",
			 "while true do local s = Ids.Spawn('Soldier') s:OnDeleting(spin) s:Delete() end"})
	{
		BOOST_TEST(Mentions(World(Code), "MaxInstructions, which is 100000"));
		BOOST_TEST(World("local n = 0 for i = 1, 20000 do n = n + 1 end return n") == "[20000]");
	}
}

BOOST_AUTO_TEST_CASE(ATickFunctionThatNeverEndsStallsOneFrameOnly)
{
	FScripted World({.MaxInstructions = 100000});
	BOOST_TEST(World("a, b = 0, 0 Ids.OnTick(function() a = a + 1 while true do end end) Ids.OnTick(function() b = b + "
					 "1 end)") == "[]");
	World.Script.Tick(0);
	World.Script.Tick(0);
	BOOST_TEST(World("return a, b") == "[1,2]");
	BOOST_TEST(Mentions(World.Log, "disconnected"));
}

BOOST_AUTO_TEST_CASE(NothingEscapesTheLimitOnMemoryAndItCanBeFreedAgain)
{
	FScripted World({.MaxMemoryBytes = 200000});
	BOOST_TEST(Mentions(World("return ('x'):rep(1e9)"), "MaxMemoryBytes"));
	BOOST_TEST(Mentions(World("hoard = false local function grow() while true do hoard = {hoard} end end "
							  "for i = 1, 3 do pcall(grow) end grow()"),
		"MaxMemoryBytes"));
	BOOST_TEST(
		World("local full = collectgarbage('count') hoard = nil return full > 190, full < 200") == "[true,true]");
	BOOST_TEST(World("return #('x'):rep(50000)") == "[50000]");
	BOOST_TEST(FailsMentioning(FIdScript::Sandbox(World.Ids, {.MaxMemoryBytes = 100}), "MaxMemoryBytes"));
}

BOOST_AUTO_TEST_SUITE_END()
