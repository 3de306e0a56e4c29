#include "Listeners.h"

#include "Handle.h"

namespace Idable::Detail::Lua
{
namespace
{
TIdResult<int> DisconnectListener(FBinding& Binding, FIdSubsystem&, lua_State* L)
{
	return Binding.Listeners.Disconnect(L);
}
} // namespace

void FListeners::Open(lua_State* L)
{
	lua_newtable(L);
	Binding.SetPart(L, EPart::Callbacks);
	lua_newtable(L);
	PushFunctions(Binding, L, {{"Disconnect", Entry<DisconnectListener>}});
	lua_setfield(L, -2, "__index");
	PushText(L, "connection");
	lua_setfield(L, -2, "__metatable");
	Binding.SetPart(L, EPart::ConnectionType);
}

TIdResult<int> FListeners::Connect(lua_State* L, int Index, FAnyId Event, FAnyId Subject)
{
	if (lua_type(L, Index) != LUA_TFUNCTION)
	{
		return Fail(EIdError::InvalidValue, "Expected a function, but got ", luaL_typename(L, Index), '.');
	}
	Release(L);
	const FConnection Connection{Event, ++LastSerial};
	IDABLE_TRY(Protect(L,
		[&]
		{
			::new (lua_newuserdatauv(L, sizeof(FConnection), 0)) FConnection(Connection);
			Binding.PushPart(L, EPart::ConnectionType);
			lua_setmetatable(L, -2);
			Binding.PushPart(L, EPart::Callbacks);
			lua_pushboolean(L, 0); // makes the slot, so that filling it below cannot raise
			lua_rawseti(L, -2, Connection.Serial);
		}));
	lua_pushvalue(L, Index);
	lua_rawseti(L, -2, Connection.Serial);
	lua_pop(L, 1);
	Subjects.emplace(Connection, Subject);
	return 1;
}

TIdResult<int> FListeners::Disconnect(lua_State* L)
{
	const auto* const Connection = static_cast<const FConnection*>(UserdataAt(Binding, L, 1, EPart::ConnectionType));
	if (!Connection)
	{
		return Fail(EIdError::InvalidValue, "Expected a connection. Write connection:Disconnect(), with a colon.");
	}
	lua_pushboolean(L, Remove(*Connection) ? 1 : 0);
	Release(L);
	return 1;
}

void FListeners::Fire(FAnyId Event, double DeltaSeconds)
{
	lua_State* const L = Binding.Thread();
	const FConnection Last{Event, LastSerial};
	for (auto Next = Subjects.lower_bound({Event}); L && Next != Subjects.end() && Next->first <= Last;)
	{
		const FConnection Connection = Next->first;
		const FAnyId Subject = Next->second;
		const FBinding::FCall Call(Binding, L);
		const TIdResult<> Called = Protect(L,
			[&]
			{
				Binding.PushPart(L, EPart::Callbacks);
				lua_rawgeti(L, -1, Connection.Serial);
				Subject ? PushHandle(Binding, L, Subject) : lua_pushnumber(L, DeltaSeconds);
				lua_call(L, 1, 0);
				lua_settop(L, 0);
			});
		if (!Called && Binding.Subsystem())
		{
			const bool bStalls = !Event && Binding.Sandbox && Binding.Sandbox->IsExhausted() && Remove(Connection);
			Binding.Subsystem()->Log(EIdLogLevel::Error,
				Concat(Event ? "In OnDeleting: " : "In OnTick: ", Called.Error().Message,
					bStalls ? " The function is disconnected, so that it does not stall every frame." : ""));
		}
		Next = Subjects.upper_bound(Connection);
	}
	if (L && !Removed.empty())
	{
		Release(L);
	}
}

void FListeners::Drop(FAnyId Event)
{
	for (auto Next = Subjects.lower_bound({Event}); Next != Subjects.end() && Next->first.Event == Event;)
	{
		Remove((Next++)->first);
	}
}

bool FListeners::Remove(FConnection Connection)
{
	const bool bWasConnected = Subjects.erase(Connection) != 0;
	if (bWasConnected)
	{
		Removed.push_back(Connection.Serial);
	}
	return bWasConnected;
}

void FListeners::Release(lua_State* L)
{
	if (lua_checkstack(L, 2) != 0)
	{
		Binding.PushPart(L, EPart::Callbacks);
		for (const lua_Integer Serial : Removed)
		{
			lua_pushnil(L);
			lua_rawseti(L, -2, Serial);
		}
		lua_pop(L, 1);
		Removed.clear();
	}
}
} // namespace Idable::Detail::Lua
