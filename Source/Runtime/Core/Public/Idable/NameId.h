#pragma once

#include <Idable/Detail/Export.h>

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace Idable
{
/**
 * Interned text, exact and case-sensitive, that compares as an integer. The empty text is null.
 * Every member takes constant time on any thread, and only interning a new text takes a lock. Names are never freed.
 */
class FNameId
{
public:
	constexpr FNameId() = default;
	explicit FNameId(std::string_view Text) : Number(Intern(Text)) {}

	/** The name with this text, or null if nobody has interned it. */
	IDABLE_CORE_API static FNameId Find(std::string_view Text);

	/** How many names there are. They are numbered from 1 to this. */
	IDABLE_CORE_API static std::uint32_t Count();

	static constexpr FNameId FromRaw(std::uint32_t InRaw)
	{
		FNameId Name;
		Name.Number = InRaw;
		return Name;
	}

	/** It depends on the order of interning, as operator< does, so only the text leaves the process. */
	constexpr std::uint32_t Raw() const { return Number; }

	/** The text, followed by a zero byte and valid until the process ends. Empty for a number that is no name's. */
	IDABLE_CORE_API std::string_view View() const;

	constexpr explicit operator bool() const { return Number != 0; }
	friend constexpr auto operator<=>(FNameId, FNameId) = default;

	friend constexpr std::size_t hash_value(FNameId Name) { return Name.Number; }
	friend constexpr std::uint32_t GetTypeHash(FNameId Name) { return Name.Number; }

private:
	IDABLE_CORE_API static std::uint32_t Intern(std::string_view Text);

	std::uint32_t Number = 0;
};

/** The text, or the number if it is no name's. */
IDABLE_CORE_API std::string ToString(FNameId Name);
} // namespace Idable

/** The name for a string literal, interned once per call site. */
#define IDABLE_NAME(Literal)                                                                                           \
	(                                                                                                                  \
		[]                                                                                                             \
		{                                                                                                              \
			static const ::Idable::FNameId IdableInterned("" Literal);                                                 \
			return IdableInterned;                                                                                     \
		}())

template <>
struct std::hash<Idable::FNameId>
{
	std::size_t operator()(Idable::FNameId Name) const noexcept { return hash_value(Name); }
};
