#pragma once

#include "Protected.h"

#include <Idable/Script.h>

namespace Idable::Detail::Lua
{
/** A Lua state for code that is not trusted. */
class FSandbox
{
public:
	explicit FSandbox(const FIdScriptSettings& InLimits) : Limits(InLimits) {}
	~FSandbox();
	FSandbox(const FSandbox&) = delete;
	FSandbox& operator=(const FSandbox&) = delete;

	TIdResult<lua_State*> Open();

	void Refill() { Instructions = 0; }
	bool IsExhausted() const { return Instructions > Limits.MaxInstructions; }

	/** Counts instructions. Past the limit it raises, and so does every later instruction of this thread. */
	void Charge(lua_State* L, int Count);

	static FSandbox& Of(lua_State* L);

	const FIdScriptSettings Limits;
	bool bCompiling = false; ///< Allows a little more, so that a chunk which frees memory can still be run.

private:
	static void* Allocate(void* Self, void* Block, std::size_t OldSize, std::size_t NewSize);

	lua_State* State = nullptr;
	std::uint64_t Bytes = 0;
	std::uint64_t Instructions = 0;
};
} // namespace Idable::Detail::Lua
