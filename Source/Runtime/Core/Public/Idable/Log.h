#pragma once

#include <Idable/Detail/Export.h>

#include <cstdint>
#include <functional>
#include <string_view>

namespace Idable
{
enum class EIdLogLevel : std::uint8_t
{
	Info,
	Warning,
	Error,
};

/** Receives one message at a time. It can be called from a destructor, and must not call back into Idable. */
using FIdLogSink = std::function<void(EIdLogLevel, std::string_view)>;

/** The default sink. Control characters in the message are shown as escapes. */
IDABLE_CORE_API void LogToStandardError(EIdLogLevel Level, std::string_view Message);
} // namespace Idable
