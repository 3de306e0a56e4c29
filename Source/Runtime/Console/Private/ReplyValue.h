#pragma once

#include <Idable/Value.h>

#include <string>

namespace Idable::Detail
{
/** What JSON would call a value. Both forms of a reply start from this, so they never disagree. */
enum class EReplyKind : std::uint8_t
{
	Null,
	Bool,
	Number,
	Text,
	Compound,
};

struct FReplyScalar
{
	EReplyKind Kind = EReplyKind::Null;
	std::string Text = "null"; ///< Not escaped, and empty for a list or a record.
};

FReplyScalar ToReplyScalar(const FIdValue& Value);
} // namespace Idable::Detail
