#pragma once

#include "Protected.h"

#include <Idable/AnyId.h>

#include <map>

namespace Idable::Detail::Lua
{
class FBinding;

/** The functions that scripts have connected. An event is an object's deletion, by its first id; or null, for a tick.
 */
class FListeners
{
public:
	explicit FListeners(FBinding& InBinding) : Binding(InBinding) {}

	/** Can raise. */
	void Open(lua_State* L);

	/** Connects the function at the index, which will be given Subject's handle, and pushes the connection. */
	TIdResult<int> Connect(lua_State* L, int Index, FAnyId Event, FAnyId Subject);

	/** Of the connection that is the first argument. Pushes whether it was connected. */
	TIdResult<int> Disconnect(lua_State* L);

	/** Calls those that are connected now, in order. */
	void Fire(FAnyId Event, double DeltaSeconds);

	/** Does not touch Lua, since it can run in a destructor. */
	void Drop(FAnyId Event);

private:
	struct FConnection
	{
		FAnyId Event;
		lua_Integer Serial = 0;

		auto operator<=>(const FConnection&) const = default;
	};

	bool Remove(FConnection Connection);

	/** Lets Lua collect the functions that are no longer connected. */
	void Release(lua_State* L);

	FBinding& Binding;
	std::map<FConnection, FAnyId> Subjects;
	std::vector<lua_Integer> Removed;
	lua_Integer LastSerial = 0;
};
} // namespace Idable::Detail::Lua
