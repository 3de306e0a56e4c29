#include "Scripted.h"

#include <lua.hpp>

#include <stdexcept>

BOOST_FIXTURE_TEST_SUITE(ScriptLifetimes, FScripted)

BOOST_AUTO_TEST_CASE(AnErrorInOneCallbackStopsNeitherTheDeletionNorTheOthers)
{
	BOOST_TEST(Lua(R"(
		heard = {}
		b = Ids.Spawn('Barracks')
		b:OnDeleting(function() error('first') end)
		b:OnDeleting(function() error({}) end)
		b:OnDeleting(function(it) heard[#heard + 1] = it.Health later:Disconnect() assert(not it:Delete()) end)
		later = b:OnDeleting(function() heard[#heard + 1] = 'disconnected' end)
		b:As('Factory'):OnDeleting(function(it) heard[#heard + 1] = it end))") == "[]");
	BOOST_TEST(Ids.Delete(Ids.First<IUnit>()->GetId()));
	BOOST_TEST(Lua("return heard, b:IsAlive(), later:Disconnect()") == R"([[100,"Factory:TempSync.1"],false,false])");
	BOOST_TEST(Log ==
		"In OnDeleting: script:4: first\nIn OnDeleting: The script raised an error that is a table, not a message.\n");
}

BOOST_AUTO_TEST_CASE(TickCallbacksRunInOrderUntilTheyAreDisconnected)
{
	BOOST_TEST(Lua("t = '' once = Ids.OnTick(function() t = t .. 'a' once:Disconnect() Ids.OnTick(function() t = t .. "
				   "'c' end) end) "
				   "Ids.OnTick(function(seconds) t = t .. seconds end)") == "[]");
	Script.Tick(0.5);
	Script.Tick(0.25);
	BOOST_TEST(Lua("return t") == R"(["a0.50.25c"])");
}

BOOST_AUTO_TEST_CASE(ACallbackCannotYieldAcrossADeletion)
{
	BOOST_TEST(Lua("s = Ids.Spawn('Soldier') s:OnDeleting(coroutine.yield) "
				   "return coroutine.wrap(function() return s:Delete() end)(), s:IsAlive()") == "[true,false]");
	BOOST_TEST(Mentions(Log, "yield across"));
}

BOOST_AUTO_TEST_CASE(AChainOfCallbacksThroughCoroutinesCannotOverflowTheStack)
{
	BOOST_TEST(Lua(R"(
		local function nest(depth, act) if depth == 0 then act() else coroutine.wrap(nest)(depth - 1, act) end end
		local function chain()
			local s = Ids.Spawn('Soldier')
			s:OnDeleting(function() nest(40, chain) end)
			s:Delete()
		end
		chain())") == "[]");
	BOOST_TEST(Mentions(Log, "stack overflow"));
}

#ifdef __cpp_exceptions
BOOST_AUTO_TEST_CASE(AMethodsExceptionBecomesALuaError)
{
	Ids.RegisterClass<FSoldier>().Method("Explode", [](FSoldier&) { throw std::runtime_error("boom"); });
	BOOST_TEST(Lua("s = Ids.Spawn('Soldier') return pcall(s.Explode, s)") ==
		R"([false,"script:1: The game threw an exception: boom"])");
}
#endif

// The sanitizers would report what a skipped destructor leaks, and Validate a scope that was never left.
BOOST_AUTO_TEST_CASE(RunningOutOfMemoryAtAnyAllocationSkipsNoDestructor)
{
	const std::string Code = "local b = Ids.Spawn('Barracks', {Queue = {('q'):rep(50)}}) b:OnDeleting(function(it) "
							 "return it.Queue end) for u in Ids.All('Unit') do u:Hurt(1) end b:Delete() "
							 "return tostring(b), Ids.Why(b), pcall(b.Delete, b)";
	int Failures = 0;
	for (bool bFinished = false; !bFinished; ++Failures)
	{
		Ids.ForEach<IUnit>([](IUnit& Unit) { ObjectOf(Unit).Delete(); });
		int Left = Failures;
		const lua_Alloc Scarce = [](void* Count, void* Block, std::size_t Old, std::size_t New) -> void*
		{
			const bool bRefused = (!Block || New > Old) && New != 0 && (*static_cast<int*>(Count))-- <= 0;
			return bRefused ? nullptr : New == 0 ? (std::free(Block), nullptr) : std::realloc(Block, New);
		};
		const std::unique_ptr<lua_State, void (*)(lua_State*)> Engine(luaL_newstate(), lua_close);
		luaL_openlibs(Engine.get());
		lua_setallocf(Engine.get(), Scarce, &Left);
		TIdResult<FIdScript> Attached = FIdScript::Attach(Ids, *Engine);
		bFinished = Attached && Attached->Run(Code) && Left >= 0;
		BOOST_TEST_REQUIRE(lua_gettop(Engine.get()) == 0);
	}
	BOOST_TEST(Failures > 100);
	BOOST_TEST(Ids.Spawn<FSoldier>()->Delete());
}

BOOST_AUTO_TEST_CASE(TheStateTheScriptAndTheSubsystemCanGoInAnyOrder)
{
	std::array Order{0, 1, 2};
	do
	{
		std::optional<FIdSubsystem> World(std::in_place);
		DeclareArmy(*World);
		lua_State* Engine = luaL_newstate();
		luaL_openlibs(Engine);
		BOOST_REQUIRE(luaL_dostring(Engine,
						  "late = setmetatable({}, {__gc = function() return s:IsAlive(), s.Health end})") == LUA_OK);
		std::optional<FIdScript> Attached(std::move(*FIdScript::Attach(*World, *Engine)));
		BOOST_TEST(FailsMentioning(FIdScript::Attach(*World, *Engine), "already"));
		BOOST_REQUIRE(Attached->Run(
			"s = Ids.Spawn('Soldier') c = s:OnDeleting(function(it) return it.Health end) Ids.OnTick(error)"));
		for (const int Step : Order)
		{
			Step == 0 ? World.reset() : Step == 1 ? Attached.reset() : lua_close(std::exchange(Engine, nullptr));
			if (Attached)
			{
				Attached->Tick(0);
				BOOST_TEST(FailsWith(Attached->Run("return 1"), EIdError::Busy));
			}
			const char* const Check = "assert(not s:IsAlive() and tostring(s) == 'Unit:TempSync.1') "
									  "assert(not pcall(Ids.Count, 'Unit') and not pcall(c.Disconnect, c)) "
									  "assert(select(2, pcall(function() return s.Health end)):find('is gone'))";
			BOOST_TEST((!Engine || luaL_dostring(Engine, Check) == LUA_OK));
		}
	} while (std::next_permutation(Order.begin(), Order.end()));
}

BOOST_AUTO_TEST_CASE(TheEnginesOwnFunctionsPassHandles)
{
	const TId<IUnit> Id = Ids.Spawn<FSoldier>()->GetId();
	lua_State& State = *Script.State();
	BOOST_REQUIRE(Script.PushId(State, Id));
	BOOST_TEST(Script.ToId(State, -1) == FAnyId(Id));
	lua_setglobal(&State, "player");
	BOOST_TEST(Lua("return player == Ids.Find('Unit:1')") == "[true]");
	lua_newuserdatauv(&State, 64, 0);
	BOOST_TEST(!Script.ToId(State, -1));
}

BOOST_AUTO_TEST_SUITE_END()
