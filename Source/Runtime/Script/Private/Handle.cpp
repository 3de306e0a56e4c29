// What every handle has, whatever its class.

#include "Handle.h"

#include "Values.h"

#include <Idable/Reflection.h>

namespace Idable::Detail::Lua
{
namespace
{
/** Needs no binding, so it works on when the world is gone. Its upvalue is the handles' metatable. Can raise. */
const FHandle& CheckSelf(lua_State* L)
{
	const bool bHandle =
		lua_type(L, 1) == LUA_TUSERDATA && lua_getmetatable(L, 1) != 0 && lua_rawequal(L, -1, lua_upvalueindex(1)) != 0;
	luaL_argexpected(L, bHandle, 1, "handle");
	return *static_cast<const FHandle*>(lua_touserdata(L, 1));
}

int IsAlive(lua_State* L)
{
	lua_pushboolean(L, Resolve(CheckSelf(L)) ? 1 : 0);
	return 1;
}

bool PushTextOf(lua_State* L, const FHandle& Handle)
{
	const FIdSubsystem* const Ids = Handle.Anchor->Binding ? Handle.Anchor->Binding->Subsystem() : nullptr;
	const std::string Text = Ids ? ToString(*Ids, Handle.Id) : ToString(Handle.Id);
	return RunProtected(L, [&] { PushText(L, Text); });
}

int HandleToString(lua_State* L)
{
	return PushTextOf(L, CheckSelf(L)) ? 1 : lua_error(L);
}

TIdResult<int> AsType(FBinding& Binding, FIdSubsystem& Ids, lua_State* L)
{
	IDABLE_TRY_LET(Object, ExpectObject(Binding, L, 1));
	IDABLE_TRY_LET(Type, ExpectType(Ids, L, 2));
	const std::vector<FIdTypeName>& Types = ClassOf(Object).Types;
	const auto At = static_cast<std::size_t>(std::find(Types.begin(), Types.end(), Type) - Types.begin());
	return Return(Binding, L, At < Types.size() ? IdAt(Object, At) : FAnyId());
}

TIdResult<int> DeleteObject(FBinding& Binding, FIdSubsystem& Ids, lua_State* L)
{
	IDABLE_TRY_LET(Object, ExpectObject(Binding, L, 1));
	IDABLE_TRY(CheckAuthority(Ids, IdAt(Object)));
	lua_Debug Caller{};
	const FIdSite Site = FindCaller(L, Caller) ? FIdSite{FNameId(Caller.short_src).View().data(), Caller.currentline}
											   : FIdSite{"a script"};
	return Return(Binding, L, Object.Delete(Site));
}

TIdResult<int> ConnectDeleting(FBinding& Binding, FIdSubsystem&, lua_State* L)
{
	IDABLE_TRY_LET(Object, ExpectObject(Binding, L, 1));
	return Binding.Listeners.Connect(L, 2, IdAt(Object), HandleAt(Binding, L, 1)->Id);
}
} // namespace

void OpenHandles(FBinding& Binding, lua_State* L)
{
	PushFunctions(Binding, L, {{"__newindex", Entry<AssignProperty>}});
	const int Type = lua_gettop(L);
	PushText(L, "handle"); // hides the metatable, so __index is never called with anything else
	lua_setfield(L, Type, "__metatable");
	lua_pushvalue(L, Type);
	lua_pushcclosure(L, HandleToString, 1);
	lua_setfield(L, Type, "__tostring");

	Binding.PushPart(L, EPart::Anchor);
	PushFunctions(
		Binding, L, {{"As", Entry<AsType>}, {"Delete", Entry<DeleteObject>}, {"OnDeleting", Entry<ConnectDeleting>}});
	lua_pushvalue(L, Type);
	lua_pushcclosure(L, IsAlive, 1);
	lua_setfield(L, -2, "IsAlive");
	lua_pushcclosure(L, IndexHandle, 2);
	lua_setfield(L, Type, "__index");
	Binding.SetPart(L, EPart::HandleType);

	lua_newtable(L);
	lua_createtable(L, 0, 1);
	PushText(L, "v");
	lua_setfield(L, -2, "__mode");
	lua_setmetatable(L, -2);
	Binding.SetPart(L, EPart::Handles);
	lua_createtable(L, static_cast<int>(Binding.KnownKeys.size()), 0);
	Binding.SetPart(L, EPart::Keys);
	lua_newtable(L);
	Binding.SetPart(L, EPart::Methods);
}

void PushHandle(const FBinding& Binding, lua_State* L, FAnyId Id)
{
	if (!Id)
	{
		return lua_pushnil(L);
	}
	const lua_Integer Key = lua_Integer{Id.Type().Key()} << 32U | Id.Raw();
	Binding.PushPart(L, EPart::Handles);
	lua_rawgeti(L, -1, Key);
	if (const auto* const Known = static_cast<const FHandle*>(lua_touserdata(L, -1));
		!Known || !Binding.IsCurrent(Id, Known->Epoch))
	{
		lua_pop(L, 1);
		::new (lua_newuserdatauv(L, sizeof(FHandle), 0)) FHandle{Binding.Anchor, Id, Binding.Epoch};
		Binding.PushPart(L, EPart::HandleType);
		lua_setmetatable(L, -2);
		lua_pushvalue(L, -1);
		lua_rawseti(L, -3, Key);
	}
	lua_remove(L, -2);
}

FIdExplanation Explain(const FHandle& Handle)
{
	const FBinding& Binding = *Handle.Anchor->Binding;
	if (Binding.IsCurrent(Handle.Id, Handle.Epoch))
	{
		return Binding.Subsystem()->Why(Handle.Id);
	}
	return {EIdState::Deleted,
		Concat("This handle of ", ToString(*Binding.Subsystem(), Handle.Id),
			" is from before a load or a new connection, which replaced its object. Find the object again.")};
}

TIdResult<const FHandle&> ExpectHandle(const FBinding& Binding, lua_State* L, int Index)
{
	if (const FHandle* const Handle = HandleAt(Binding, L, Index))
	{
		return *Handle;
	}
	return Fail(EIdError::InvalidId, "Expected a handle, but got ", luaL_typename(L, Index),
		". A method is called with a colon, as in unit:Delete().");
}

TIdResult<FIdObject&> ExpectObject(const FBinding& Binding, lua_State* L, int Index)
{
	IDABLE_TRY_LET(Handle, ExpectHandle(Binding, L, Index));
	if (FIdObject* const Object = Resolve(Handle))
	{
		return *Object;
	}
	return Fail(EIdError::NotFound, Explain(Handle).Message);
}
} // namespace Idable::Detail::Lua
