#include "Bench.h"
#include "Contenders.h"

#include <Idable/Script.h>

#include <lua.hpp>

#include <cstring>

namespace Bench
{
namespace
{
using namespace Idable;

constexpr std::size_t ReadsInAPass = 1000000;

/** Both contenders run this over the global list `units`, in a plain state. */
constexpr const char* ReadAll = R"(
	function ReadAll(reads)
		local list, sum = units, 0
		for _ = 1, reads // #list do
			for at = 1, #list do sum = sum + list[at].Health end
		end
		return sum
	end)";

struct FLuaWorld
{
	explicit FLuaWorld(std::size_t Objects)
	{
		Ids.RegisterType<IUnit>().Property("Health", &IUnit::Health);
		Ids.RegisterClass<FSoldier>();
		for (; Objects > 0; --Objects)
		{
			Soldiers.push_back(&*Ids.Spawn<FSoldier>());
			Soldiers.back()->Health = 1;
		}
	}

	FIdSubsystem Ids;
	std::vector<FSoldier*> Soldiers;
	std::unique_ptr<lua_State, void (*)(lua_State*)> State{luaL_newstate(), lua_close};
	std::optional<FIdScript> Script;
};

/** Checks neither the userdata nor the object's life, and finds the key at its first comparison. */
int IndexPointer(lua_State* L)
{
	const IUnit& Unit = **static_cast<const IUnit**>(lua_touserdata(L, 1));
	if (std::strcmp(lua_tostring(L, 2), "Health") != 0)
	{
		return 0;
	}
	lua_pushinteger(L, static_cast<lua_Integer>(Unit.Health));
	return 1;
}

FPass ReadThroughLua(std::size_t Objects, bool bHandles)
{
	const auto World = std::make_shared<FLuaWorld>(Objects);
	lua_State* const L = World->State.get();
	World->Script.emplace(std::move(*FIdScript::Attach(World->Ids, *L)));
	lua_newtable(L);
	lua_pushcfunction(L, IndexPointer);
	lua_setfield(L, 1, "__index");
	lua_newtable(L);
	lua_Integer Count = 0;
	for (const IUnit* Unit : World->Soldiers)
	{
		if (bHandles)
		{
			Require(bool(World->Script->PushId(*L, Unit->GetId())), "a handle");
		}
		else
		{
			*static_cast<const IUnit**>(lua_newuserdatauv(L, sizeof(void*), 0)) = Unit;
			lua_pushvalue(L, 1);
			lua_setmetatable(L, -2);
		}
		lua_rawseti(L, 2, ++Count);
	}
	lua_setglobal(L, "units");
	Require(bool(World->Script->Run(ReadAll)), "a script");
	return {[World]
		{
			Require(*World->Script->Call("ReadAll", {ReadsInAPass}) == FIdList{ReadsInAPass}, "every read");
			return ReadsInAPass;
		}};
}

/** The most that Lua and the subsystem hold at the end of any frame, in which a script touches a thousand objects. */
double PeakKilobytes(std::size_t Objects)
{
	const std::size_t Before = HeapBytes();
	FLuaWorld World(0);
	FIdScript Script = std::move(*FIdScript::Sandbox(World.Ids));
	Require(bool(Script.Run("Ids.OnTick(function() for _ = 1, 1000 do local unit = Ids.Spawn('Soldier') "
							"assert(unit.Health) unit:Delete() end end)")),
		"a script");
	double Peak = 0;
	for (std::size_t Frame = 0; Frame < Objects / 1000; ++Frame)
	{
		Script.Tick(0);
		World.Ids.Tick();
		Peak = std::max(Peak, lua_gc(Script.State(), LUA_GCCOUNT) + static_cast<double>(HeapBytes() - Before) / 1024);
	}
	Require(World.Ids.Spawn<FSoldier>()->GetId().Index() == Objects + 1, "every object");
	return Peak;
}

void DeclareScripts()
{
	for (const std::size_t Objects : {1000U, 10000U, 100000U})
	{
		AddTimed("Read a property in Lua", Objects, "Idable", [=] { return ReadThroughLua(Objects, true); });
		AddTimed(
			"Read a property in Lua", Objects, "An unchecked pointer", [=] { return ReadThroughLua(Objects, false); });
	}
	for (const std::size_t Objects : {100000U, 1000000U, 10000000U})
	{
		AddFigure("Peak memory as Lua touches short-lived objects", Objects, "Idable", "KB",
			[=] { return PeakKilobytes(Objects); });
	}
}

const bool bScriptsAdded = AddSuite(DeclareScripts);
} // namespace
} // namespace Bench
