#pragma once

#include <Idable/Result.h>
#include <Idable/Value.h>

#include <string>

#ifndef IDABLE_CONSOLE_API
#define IDABLE_CONSOLE_API IDABLE_IMPORT
#endif

namespace Idable
{
/** What a command answers. Tools get the fields as JSON; people get the summary, or else the fields laid out. */
struct FCommandReply
{
	FIdRecord Fields;
	std::string Summary{};
};

/**
 * One line, without its line break: {"ok":true,...} or {"ok":false,"error":"..."}. It is always valid UTF-8.
 * A null id, name or row is null, and a float that is not finite is "NaN", "Infinity" or "-Infinity".
 */
IDABLE_CONSOLE_API std::string ToJson(const TIdResult<FCommandReply>& Reply);

/**
 * Lines for people, each with its line break, and with control characters shown as escapes. A list of records is an
 * aligned table, whose nested records become columns. A list longer than MaxRows is cut, with a line that says how many
 * more there are.
 */
IDABLE_CONSOLE_API std::string ToText(const TIdResult<FCommandReply>& Reply, std::size_t MaxRows = 50);
} // namespace Idable
