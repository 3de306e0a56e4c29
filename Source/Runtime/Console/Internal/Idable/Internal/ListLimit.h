#pragma once

#include <Idable/Console.h>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace Idable::Detail
{
/** The Limit=N of a command that lists things. It owns how many rows tools and people get, and what they are told. */
class FListLimit
{
public:
	/** What tools get of a list of objects or deletions if no limit is given. They get other lists whole. */
	static constexpr std::size_t UsualForTools = 1000;
	static constexpr std::size_t UsualForPeople = 50;
	static constexpr std::size_t Whole = SIZE_MAX;

	FListLimit() = default;
	explicit FListLimit(std::optional<std::uint32_t> InGiven) : Given(InGiven) {}

	/**
	 * Takes Limit=N off the end of the arguments, if it is there. Refuses unless from Least to Most others are left.
	 */
	IDABLE_CONSOLE_API static TIdResult<FListLimit> Take(
		FCommandArguments& Arguments, std::size_t Least, std::size_t Most);

	/** The most rows that the reply's fields hold. */
	std::size_t ForTools(std::size_t Usual = Whole) const
	{
		if (Given)
		{
			return *Given;
		}
		return Usual;
	}

	/** The most rows that its text shows. */
	std::size_t ForPeople() const { return ForTools(UsualForPeople); }

	/**
	 * The field count, and the rows under Name, cut to the limit. Rows are the first of Count in all. People get a
	 * table and a line that says how many are left out, or "No " and the name if there are none.
	 */
	IDABLE_CONSOLE_API FCommandReply Reply(std::string_view Name, FIdList Rows, std::size_t Count) const;

	/** The same, for a list that the command has made whole. */
	IDABLE_CONSOLE_API FCommandReply Reply(std::string_view Name, FIdList Rows) const;

	/** The same, for fields whose first is the list. The others follow it. */
	IDABLE_CONSOLE_API FCommandReply Reply(FIdRecord Fields, std::size_t Count) const;

	/** "... and 22 more. Add Limit=N to see them." */
	IDABLE_CONSOLE_API static std::string LeftOutText(std::size_t LeftOut);

private:
	std::optional<std::uint32_t> Given;
};

/** The first elements of a list, so that a command describes no more than it replies. */
template <class T>
std::span<const T> FirstOf(const std::vector<T>& All, std::size_t Most)
{
	return std::span(All).first(std::min(All.size(), Most));
}
} // namespace Idable::Detail
