#pragma once

// The kinds of value that settings have. A failure starts with the file and the line.

#include <Idable/Ini.h>
#include <Idable/Log.h>

namespace Idable
{
template <class T>
TIdResult<> ReadInteger(const FIdIniValue& From, T& To, std::int64_t Min, std::int64_t Max)
{
	IDABLE_TRY_LET(Number, From.ParseInteger(Min, Max));
	To = static_cast<T>(Number);
	return {};
}

/** Any text but an empty one. */
TIdResult<> ReadName(const FIdIniValue& From, std::string& To);

/** A struct's fields in the order of their names, of which the first few are required. It warns of any other. */
TIdResult<std::vector<std::optional<FIdIniValue>>> ReadFields(
	const FIdIniValue& From, const std::vector<std::string_view>& Names, std::size_t Required, const FIdLogSink& Log);
} // namespace Idable
