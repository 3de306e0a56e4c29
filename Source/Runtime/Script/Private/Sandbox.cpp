// Lua counts instructions in a hook, and runs no hook inside a hook or a finalizer. The guards below close each way
// in which a script could get its code run there. All of the functions that take a state can raise.

#include "Sandbox.h"

#include <cstdlib>

namespace Idable::Detail::Lua
{
namespace
{
constexpr int InstructionsPerHook = 1000;
constexpr std::uint64_t BytesForCompiling = 65536;

void CountInstructions(lua_State* L, lua_Debug*)
{
	FSandbox::Of(L).Charge(L, lua_gethookcount(L));
}

/** A guard has the function that it replaces as its upvalue. */
int CallOriginal(lua_State* L)
{
	return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

/** Replaces an argument that is a function with a closure over it. */
void WrapArgument(lua_State* L, int Index, lua_CFunction Wrapper)
{
	luaL_checktype(L, Index, LUA_TFUNCTION);
	lua_pushvalue(L, Index);
	lua_pushcclosure(L, Wrapper, 1);
	lua_replace(L, Index);
}

int GuardLoad(lua_State* L)
{
	lua_settop(L, std::max(lua_gettop(L), 3));
	PushText(L, "t");
	lua_replace(L, 3);
	return CallOriginal(L);
}

int GuardSetMetatable(lua_State* L)
{
	luaL_checkany(L, 2);
	PushText(L, "__gc");
	luaL_argcheck(L, !lua_istable(L, 2) || lua_rawget(L, 2) == LUA_TNIL, 2, "the sandbox has no __gc");
	lua_settop(L, 2);
	return CallOriginal(L);
}

int GuardCollectGarbage(lua_State* L)
{
	constexpr const char* Options[] = {"collect", "count", "step", nullptr};
	luaL_checkoption(L, 1, Options[0], Options);
	return CallOriginal(L);
}

/** A message handler runs where the error was raised, which for the limit is inside the hook. */
int RunMessageHandler(lua_State* L)
{
	if (!FSandbox::Of(L).IsExhausted())
	{
		lua_pushvalue(L, lua_upvalueindex(1));
		lua_insert(L, 1);
		lua_call(L, 1, 1);
	}
	return 1;
}

int GuardXpcall(lua_State* L)
{
	WrapArgument(L, 2, RunMessageHandler);
	return CallOriginal(L);
}

int FinishCoroutine(lua_State* L, int Status, lua_KContext)
{
	return Status == LUA_OK || Status == LUA_YIELD ? lua_gettop(L) : lua_error(L);
}

/** A coroutine that died inside the hook would run its __close handlers without it. Catching the error restores it. */
int RunCoroutine(lua_State* L)
{
	lua_pushvalue(L, lua_upvalueindex(1));
	lua_insert(L, 1);
	return FinishCoroutine(L, lua_pcallk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, 0, FinishCoroutine), 0);
}

int GuardCoroutine(lua_State* L)
{
	FSandbox::Of(L).Charge(L, InstructionsPerHook); // it could end before its first hook
	WrapArgument(L, 1, RunCoroutine);
	return CallOriginal(L);
}

/** Guards a function of a library, or with no guard removes it. */
void Replace(lua_State* L, const char* Library, const char* Name, lua_CFunction Guard)
{
	lua_getglobal(L, Library);
	lua_getfield(L, -1, Name);
	Guard ? lua_pushcclosure(L, Guard, 1) : lua_pushnil(L);
	lua_setfield(L, 1, Name);
	lua_settop(L, 0);
}

void OpenSafeLibraries(lua_State* L)
{
	for (const luaL_Reg& Library :
		{luaL_Reg{LUA_GNAME, luaopen_base}, {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
			{LUA_STRLIBNAME, luaopen_string}, {LUA_MATHLIBNAME, luaopen_math}, {LUA_UTF8LIBNAME, luaopen_utf8}})
	{
		luaL_requiref(L, Library.name, Library.func, 1);
		lua_pop(L, 1);
	}
	Replace(L, LUA_GNAME, "dofile", nullptr);
	Replace(L, LUA_GNAME, "loadfile", nullptr);
	Replace(L, LUA_STRLIBNAME, "dump", nullptr);
	Replace(L, LUA_GNAME, "load", GuardLoad);
	Replace(L, LUA_GNAME, "setmetatable", GuardSetMetatable);
	Replace(L, LUA_GNAME, "collectgarbage", GuardCollectGarbage);
	Replace(L, LUA_GNAME, "xpcall", GuardXpcall);
	Replace(L, LUA_COLIBNAME, "create", GuardCoroutine);
	Replace(L, LUA_COLIBNAME, "wrap", GuardCoroutine);
}
} // namespace

FSandbox::~FSandbox()
{
	if (State)
	{
		lua_close(State);
	}
}

TIdResult<lua_State*> FSandbox::Open()
{
	State = lua_newstate(Allocate, this);
	if (!State || !Protect(State, [this] { OpenSafeLibraries(State); }))
	{
		return Fail(
			EIdError::LimitExceeded, "Lua cannot start within MaxMemoryBytes, which is ", Limits.MaxMemoryBytes, '.');
	}
	lua_sethook(State, CountInstructions, LUA_MASKCOUNT, InstructionsPerHook); // coroutines inherit it
	return State;
}

void FSandbox::Charge(lua_State* L, int Count)
{
	Instructions += static_cast<std::uint64_t>(Count);
	if (const int Interval = IsExhausted() ? 1 : InstructionsPerHook; Interval != lua_gethookcount(L))
	{
		lua_sethook(L, CountInstructions, LUA_MASKCOUNT, Interval);
	}
	if (lua_Debug Caller{}; IsExhausted())
	{
		FindCaller(L, Caller);
		lua_pushfstring(L, "%s:%d: The script has run more than MaxInstructions, which is %I.", Caller.short_src,
			Caller.currentline, static_cast<lua_Integer>(Limits.MaxInstructions));
		lua_error(L);
	}
}

FSandbox& FSandbox::Of(lua_State* L)
{
	void* Self = nullptr;
	lua_getallocf(L, &Self);
	return *static_cast<FSandbox*>(Self);
}

void* FSandbox::Allocate(void* Self, void* Block, std::size_t OldSize, std::size_t NewSize)
{
	FSandbox& Sandbox = *static_cast<FSandbox*>(Self);
	const std::uint64_t Others = Sandbox.Bytes - (Block ? OldSize : 0);
	const std::uint64_t Wanted = Others + NewSize;
	if (NewSize == 0)
	{
		std::free(Block);
		Sandbox.Bytes = Others;
		return nullptr;
	}
	const std::uint64_t Extra = Sandbox.bCompiling ? std::min(BytesForCompiling, Wanted) : 0;
	if (Wanted > Sandbox.Bytes && Wanted - Extra > Sandbox.Limits.MaxMemoryBytes)
	{
		return nullptr;
	}
	void* const Moved = std::realloc(Block, NewSize);
	Sandbox.Bytes = Moved ? Wanted : Sandbox.Bytes;
	return Moved;
}
} // namespace Idable::Detail::Lua
