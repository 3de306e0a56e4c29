#pragma once

#include "Binding.h"

namespace Idable::Detail::Lua
{
/** Pushes the one handle that the id has in this epoch, or nil for null. Can raise. */
void PushHandle(const FBinding& Binding, lua_State* L, FAnyId Id);

/** Null if the value is no handle of this binding's. */
inline const FHandle* HandleAt(const FBinding& Binding, lua_State* L, int Index)
{
	return static_cast<const FHandle*>(UserdataAt(Binding, L, Index, EPart::HandleType));
}

/** Null if the handle is dead, or its world is gone. */
inline FIdObject* Resolve(const FHandle& Handle)
{
	const FBinding* const Binding = Handle.Anchor->Binding;
	return Binding && Binding->Subsystem() && Binding->IsCurrent(Handle.Id, Handle.Epoch)
		? Binding->Subsystem()->Find(Handle.Id)
		: nullptr;
}

/** As Why, but it knows of epochs. The world must be there. */
FIdExplanation Explain(const FHandle& Handle);

/** These fail for any other value, and the second also for a dead handle. */
TIdResult<const FHandle&> ExpectHandle(const FBinding& Binding, lua_State* L, int Index);
TIdResult<FIdObject&> ExpectObject(const FBinding& Binding, lua_State* L, int Index);

// Members.cpp. The first has the anchor as its upvalue, and then a table of what every handle has.
int IndexHandle(lua_State* L);
TIdResult<int> AssignProperty(FBinding& Binding, FIdSubsystem& Ids, lua_State* L);
} // namespace Idable::Detail::Lua
