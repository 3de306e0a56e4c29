#pragma once

#include <Idable/AnyId.h>

namespace Idable
{
/** A row of the table that T names. T can be incomplete. Rows are numbered from 1, and 0 is null. */
template <class T>
class TRowId
{
public:
	constexpr TRowId() = default;
	constexpr explicit TRowId(std::uint32_t InIndex) : Number(InIndex) {}

	/** It depends on the order of rows and mods, so only the row's name leaves the process. */
	constexpr std::uint32_t Index() const { return Number; }

	constexpr explicit operator bool() const { return Number != 0; }
	friend constexpr auto operator<=>(TRowId, TRowId) = default;

	friend constexpr std::size_t hash_value(TRowId Row) { return Row.Number; }
	friend constexpr std::uint32_t GetTypeHash(TRowId Row) { return Row.Number; }

private:
	std::uint32_t Number = 0;
};

/** A row together with its table. */
struct FAnyRowId
{
	FIdTypeName Table;
	std::uint32_t Index = 0;

	friend constexpr bool operator==(FAnyRowId, FAnyRowId) = default;
};
} // namespace Idable

template <class T>
struct std::hash<Idable::TRowId<T>>
{
	std::size_t operator()(Idable::TRowId<T> Row) const noexcept { return hash_value(Row); }
};
