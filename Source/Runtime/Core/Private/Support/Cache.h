#pragma once

namespace Idable::Detail
{
/** A hint to the processor. The address can be null. */
inline void FetchIntoCache([[maybe_unused]] const void* Address)
{
#ifdef __GNUC__
	__builtin_prefetch(Address);
	__asm__ volatile(""); // Without this, GCC takes a loop of hints for one that does nothing, and drops it.
#endif
}
} // namespace Idable::Detail
