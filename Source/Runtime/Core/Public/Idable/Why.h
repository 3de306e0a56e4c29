#pragma once

#include <Idable/Detail/Export.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace Idable
{
/** Where a deletion was asked for. File has to outlive the subsystem, as a literal or a name's text does. */
struct FIdSite
{
	const char* File = "";
	int Line = 0; ///< 0 if File describes a place that has no lines, such as "the console".

	/** As a default argument, this is the caller's place. (Not every supported compiler has std::source_location.) */
	static constexpr FIdSite Here(const char* InFile = __builtin_FILE(), int InLine = __builtin_LINE())
	{
		return {InFile, InLine};
	}
};

enum class EIdState : std::uint8_t
{
	Alive,
	Deleted,
	Unloaded, ///< Reserved for an object that is streamed out, hidden, or known only from a save.
	NeverIssued,
	MissingPackage,
	NotReceived, ///< A replica has not heard of it.
};

struct FIdDeletion
{
	std::string_view Class;
	std::uint64_t Frame = 0;
	FIdSite Site;
};

/** Why an id does or does not resolve. */
struct FIdExplanation
{
	EIdState State = EIdState::NeverIssued;
	std::string Message;
	std::optional<FIdDeletion> Deletion{}; ///< Set if the deletion is recent enough to be remembered.
};

/** "alive", "never-issued" and so on. */
IDABLE_CORE_API std::string ToString(EIdState State);

/** "Combat.cpp:88". */
IDABLE_CORE_API std::string ToString(FIdSite Site);
} // namespace Idable
