#include "Binding.h"

#include <exception>

namespace Idable::Detail::Lua
{
namespace
{
constexpr const char* AnchorKey = "Idable.Anchor";

/** The anchor's finalizer. While there is a binding, only closing the state runs it. */
int NoteClosing(lua_State* L)
{
	if (FBinding* const Binding = std::exchange(static_cast<FAnchor*>(lua_touserdata(L, 1))->Binding, nullptr))
	{
		Binding->Main = nullptr;
	}
	return 0;
}

TIdResult<int> RunInWorld(lua_State* L, FFunction Function)
{
	FBinding* const Binding = static_cast<const FAnchor*>(lua_touserdata(L, lua_upvalueindex(1)))->Binding;
	if (!Binding || !Binding->Subsystem())
	{
		return Fail(EIdError::Busy, "The world that this belongs to is gone.");
	}
	const FBinding::FCall Call(*Binding, L);
#ifdef __cpp_exceptions
	try // an exception must not unwind Lua's frames
	{
		return Function(*Binding, *Binding->Subsystem(), L);
	}
	catch (const std::exception& Failure)
	{
		return Fail(EIdError::Script, "The game threw an exception: ", Failure.what());
	}
	catch (...)
	{
		return Fail(EIdError::Script, "The game threw an exception that is not a std::exception.");
	}
#else
	return Function(*Binding, *Binding->Subsystem(), L);
#endif
}
} // namespace

FBinding::FCall::FCall(FBinding& InBinding, lua_State* L) : Binding(InBinding), Outer(std::exchange(Binding.Running, L))
{
	if (lua_Debug Frame; Binding.Sandbox && !Outer && lua_getstack(Binding.Main, 0, &Frame) == 0)
	{
		Binding.Sandbox->Refill();
	}
}

FBinding::~FBinding()
{
	if (Running)
	{
		Fatal("An FIdScript was destroyed from inside one of its scripts. Destroy it after the call has returned.");
	}
	Detach();
	if (Main)
	{
		Anchor->Binding = nullptr;
		for (const int Part : Parts)
		{
			luaL_unref(Main, LUA_REGISTRYINDEX, lua_checkstack(Main, 1) != 0 ? Part : LUA_NOREF);
		}
	}
}

TIdResult<> FBinding::Open(lua_State* L)
{
	return Protect(L,
		[&]
		{
			lua_getfield(L, LUA_REGISTRYINDEX, AnchorKey);
			const auto* const Earlier = static_cast<const FAnchor*>(lua_touserdata(L, -1));
			if (Earlier && Earlier->Binding && Earlier->Binding->Subsystem())
			{
				luaL_error(L, "This Lua state serves a subsystem already. Destroy its FIdScript first.");
			}
			Anchor = ::new (lua_newuserdatauv(L, sizeof(FAnchor), 0)) FAnchor;
			lua_createtable(L, 0, 1);
			lua_pushcfunction(L, NoteClosing);
			lua_setfield(L, -2, "__gc");
			lua_setmetatable(L, -2);
			lua_pushvalue(L, -1);
			lua_setfield(L, LUA_REGISTRYINDEX, AnchorKey);
			SetPart(L, EPart::Anchor);
			lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
			Main = lua_tothread(L, -1);
			Anchor->Binding = this;

			OpenHandles(*this, L);
			Listeners.Open(L);
			OpenLibrary(*this, L);
			lua_settop(L, 0);
		});
}

void FBinding::OnEpoch(const FGroupSet& Replaced)
{
	++Epoch;
	for (std::size_t Group = 0; Group < ReplacedIn.size(); ++Group)
	{
		ReplacedIn[Group] = Replaced[Group] ? Epoch : ReplacedIn[Group];
	}
}

int RunFunction(lua_State* L, FFunction Function)
{
	const TIdResult<int> Results = RunInWorld(L, Function);
	if (Results)
	{
		return *Results;
	}
	lua_Debug Caller{};
	const std::string Message = FindCaller(L, Caller)
		? Concat(Caller.short_src, ':', Caller.currentline, ": ", Results.Error().Message)
		: Results.Error().Message;
	lua_settop(L, 0);
	RunProtected(L, [&] { PushText(L, Message); }); // or else Lua's own error for a lack of memory
	return -1;
}

void PushFunctions(const FBinding& Binding, lua_State* L, std::initializer_list<luaL_Reg> Functions)
{
	lua_newtable(L);
	for (const luaL_Reg& Function : Functions)
	{
		Binding.PushPart(L, EPart::Anchor);
		lua_pushcclosure(L, Function.func, 1);
		lua_setfield(L, -2, Function.name);
	}
}

void* UserdataAt(const FBinding& Binding, lua_State* L, int Index, EPart Type)
{
	if (lua_type(L, Index) != LUA_TUSERDATA || lua_checkstack(L, 2) == 0 || lua_getmetatable(L, Index) == 0)
	{
		return nullptr;
	}
	Binding.PushPart(L, Type);
	const bool bMatches = lua_rawequal(L, -1, -2) != 0;
	lua_pop(L, 2);
	return bMatches ? lua_touserdata(L, Index) : nullptr;
}
} // namespace Idable::Detail::Lua
