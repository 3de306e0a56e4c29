#include "Values.h"

#include "Handle.h"

#include <Idable/Catalog.h>
#include <Idable/Reflection.h>

namespace Idable::Detail::Lua
{
namespace
{
/** Its members can raise. */
struct FPusher
{
	void operator()(std::monostate) const { lua_pushnil(L); }
	void operator()(bool bValue) const { lua_pushboolean(L, bValue ? 1 : 0); }
	void operator()(std::int64_t Number) const { lua_pushinteger(L, Number); }
	void operator()(std::uint64_t) const { luaL_error(L, "The number is too large for a Lua integer."); }
	void operator()(float Number) const { lua_pushnumber(L, double{Number}); }
	void operator()(double Number) const { lua_pushnumber(L, Number); }
	void operator()(const std::string& Text) const { PushText(L, Text); }
	void operator()(FNameId Name) const { Name ? PushText(L, Name.View()) : lua_pushnil(L); }
	void operator()(FAnyId Id) const { PushHandle(Binding, L, Id); }

	void operator()(FAnyRowId Row) const
	{
		const std::string_view Name = Binding.Subsystem()->Catalog().RowName(Row);
		Name.empty() ? lua_pushnil(L) : PushText(L, Name);
	}

	void operator()(const FIdList& List) const
	{
		lua_newtable(L);
		lua_Integer Count = 0;
		for (const FIdValue& Element : List)
		{
			PushValue(Binding, L, Element);
			if (lua_isnil(L, -1))
			{
				lua_pop(L, 1);
				lua_pushboolean(L, 0);
			}
			lua_rawseti(L, -2, ++Count);
		}
	}

	void operator()(const FIdRecord& Record) const
	{
		lua_newtable(L);
		for (const FIdEntry& Field : Record)
		{
			PushText(L, Field.Name);
			PushValue(Binding, L, Field.Value);
			lua_rawset(L, -3);
		}
	}

	const FBinding& Binding;
	lua_State* L;
};

bool CanBeNull(const FValueType* Type)
{
	return Type && Type->Kind >= EValueKind::Name && Type->Kind <= EValueKind::Row;
}

/** Whether its keys are the numbers from 1 on, and nothing else. */
bool IsSequence(lua_State* L, int Index)
{
	const lua_Unsigned Length = lua_rawlen(L, Index);
	lua_Unsigned Count = 0;
	for (lua_pushnil(L); lua_next(L, Index) != 0; lua_pop(L, 1), ++Count)
	{
		if (lua_isinteger(L, -2) == 0 || static_cast<lua_Unsigned>(lua_tointeger(L, -2)) - 1 >= Length)
		{
			lua_pop(L, 2);
			return false;
		}
	}
	return Count == Length;
}
} // namespace

void PushValue(const FBinding& Binding, lua_State* L, const FIdValue& Value)
{
	luaL_checkstack(L, 6, nullptr);
	std::visit(FPusher{Binding, L}, Value.Variant());
}

TIdResult<int> Return(const FBinding& Binding, lua_State* L, const FIdValue& Value)
{
	return Protect(L, [&] { PushValue(Binding, L, Value); });
}

TIdResult<std::string_view> ExpectText(lua_State* L, int Index, std::string_view What)
{
	if (lua_type(L, Index) != LUA_TSTRING)
	{
		return Fail(EIdError::InvalidValue, "Expected ", What, ", but got ", luaL_typename(L, Index), '.');
	}
	return TextAt(L, Index);
}

TIdResult<FIdTypeName> ExpectType(const FIdSubsystem& Ids, lua_State* L, int Index)
{
	IDABLE_TRY_LET(Name, ExpectText(L, Index, "the name of an id type"));
	return FindIdType(Ids, Name);
}

TIdResult<> FValueReader::Read(int Index, const FValueType* Type, FIdValue& Out)
{
	if ((Bytes += sizeof(FIdEntry) + TextAt(L, Index).size()) > MaxBytes)
	{
		return Fail(EIdError::LimitExceeded, "The value is over the limit of ", MaxBytes, " bytes.");
	}
	switch (lua_type(L, Index))
	{
	case LUA_TNONE:
	case LUA_TNIL: return {};
	case LUA_TBOOLEAN:
		Out = lua_toboolean(L, Index) != 0 ? FIdValue(true) : CanBeNull(Type) ? FIdValue() : FIdValue(false);
		return {};
	case LUA_TNUMBER:
		Out = lua_isinteger(L, Index) != 0 ? FIdValue(lua_tointeger(L, Index)) : FIdValue(lua_tonumber(L, Index));
		return {};
	case LUA_TSTRING: Out = TextAt(L, Index); return {};
	case LUA_TTABLE: return ReadTable(lua_absindex(L, Index), Type, Out);
	default: break;
	}
	if (const FHandle* const Handle = HandleAt(Binding, L, Index))
	{
		return ReadHandle(*Handle, Type, Out);
	}
	if (Type)
	{
		return Fail(EIdError::InvalidValue, "A ", luaL_typename(L, Index), " cannot be stored in the game.");
	}
	Out = Concat('<', luaL_typename(L, Index), '>');
	return {};
}

TIdResult<> FValueReader::ReadHandle(const FHandle& Handle, const FValueType* Type, FIdValue& Out) const
{
	// A dead one can stay in a list, or else a script could not add to a list in which an object has died.
	const bool bCurrent = Binding.IsCurrent(Handle.Id, Handle.Epoch);
	if (Type && (Depth == 0 ? !Resolve(Handle) : !bCurrent))
	{
		return Fail(EIdError::NotFound, Explain(Handle).Message);
	}
	Out = bCurrent ? Handle.Id : FAnyId();
	return {};
}

TIdResult<> FValueReader::ReadTable(int Index, const FValueType* Type, FIdValue& Out)
{
	if (Depth >= MaxValueDepth || lua_checkstack(L, 4) == 0)
	{
		return Fail(EIdError::LimitExceeded, "Tables nest more than ", MaxValueDepth, " deep, or hold themselves.");
	}
	const bool bStruct = Type && Type->Kind == EValueKind::Struct;
	const bool bList = Type && Type->Kind == EValueKind::List;
	if (!bStruct && IsSequence(L, Index))
	{
		FIdList List;
		for (lua_Integer At = 1, Count = static_cast<lua_Integer>(lua_rawlen(L, Index)); At <= Count; ++At)
		{
			lua_rawgeti(L, Index, At);
			IDABLE_TRY(ReadInner(bList ? &Type->Element() : nullptr, List.emplace_back()));
		}
		Out = std::move(List);
		return {};
	}
	if (bList)
	{
		return Fail(EIdError::InvalidValue, "Expected a list, whose keys count from 1. Write false for a null in it.");
	}
	const auto TypeOf = [&](std::string_view Name) -> const FValueType*
	{
		for (const FFieldInfo& Field : bStruct ? std::span(Type->Fields()) : std::span<const FFieldInfo>())
		{
			if (Field.Name == Name)
			{
				return Field.Type;
			}
		}
		return nullptr;
	};
	Out = FIdRecord();
	return ReadRecord(Index, TypeOf, *Out.As<FIdRecord>());
}

TIdResult<> FValueReader::ReadRecord(int Index, const FTypeOf& TypeOf, FIdRecord& Out)
{
	for (lua_pushnil(L); lua_next(L, Index) != 0;)
	{
		IDABLE_TRY_LET(Name, ExpectText(L, -2, "names as the table's keys, or else the numbers from 1 on"));
		Bytes += Name.size();
		Out.push_back({std::string(Name), {}});
		IDABLE_TRY(ReadInner(TypeOf(Name), Out.back().Value));
	}
	std::sort(
		Out.begin(), Out.end(), [](const FIdEntry& Left, const FIdEntry& Right) { return Left.Name < Right.Name; });
	return {};
}

/** Pops the value. */
TIdResult<> FValueReader::ReadInner(const FValueType* Type, FIdValue& Out)
{
	++Depth;
	IDABLE_TRY(Read(-1, Type, Out));
	--Depth;
	lua_pop(L, 1);
	return {};
}
} // namespace Idable::Detail::Lua
