#pragma once

// Values between C++ and Lua. Lua's arrays end at a nil, so there a null id, name or row is false.

#include "Binding.h"

namespace Idable::Detail::Lua
{
/** Can raise. */
void PushValue(const FBinding& Binding, lua_State* L, const FIdValue& Value);

/** Pushes a function's one result. */
TIdResult<int> Return(const FBinding& Binding, lua_State* L, const FIdValue& Value);

TIdResult<std::string_view> ExpectText(lua_State* L, int Index, std::string_view What);
TIdResult<FIdTypeName> ExpectType(const FIdSubsystem& Ids, lua_State* L, int Index);

/** Copies values out of Lua. It runs no metamethod, and so no script. */
class FValueReader
{
public:
	/** Lua can share one table or string many times over, so what one call may copy has a limit of its own. */
	static constexpr std::size_t MaxBytes = 64000000;

	FValueReader(const FBinding& InBinding, lua_State* Thread) : Binding(InBinding), L(Thread) {}

	/** The type, if there is one, says what a table is. It is still for Conform to check the result. */
	TIdResult<> Read(int Index, const FValueType* Type, FIdValue& Out);

	using FTypeOf = std::function<const FValueType*(std::string_view Field)>;

	/** A table with names as keys, sorted by them. */
	TIdResult<> ReadRecord(int Index, const FTypeOf& TypeOf, FIdRecord& Out);

private:
	TIdResult<> ReadHandle(const FHandle& Handle, const FValueType* Type, FIdValue& Out) const;
	TIdResult<> ReadTable(int Index, const FValueType* Type, FIdValue& Out);
	TIdResult<> ReadInner(const FValueType* Type, FIdValue& Out);

	const FBinding& Binding;
	lua_State* L;
	std::size_t Bytes = 0;
	int Depth = 0;
};
} // namespace Idable::Detail::Lua
