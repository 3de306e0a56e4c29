#pragma once

#include <Idable/RowId.h>

#include <memory>
#include <span>

namespace Idable
{
/** One contiguous array of a table's values. It shares the array, so it is cheap to copy and cannot dangle. */
template <class TRow, class T>
class TIdColumn
{
public:
	/** A column without rows. */
	TIdColumn() : Data(std::make_shared<T>()) {}

	/** A null or missing row reads as the default: zero, false or null. */
	T operator[](TRowId<TRow> Row) const
	{
		const T* const Values = Data.get();
		if (Row.Index() <= Rows) [[likely]]
		{
			return Values[Row.Index()];
		}
		return T();
	}

	/** The values of the rows from 1 on. */
	std::span<const T> Values() const { return {Data.get() + 1, Rows}; }

private:
	friend class FIdTable;
	TIdColumn(std::shared_ptr<const T> InData, std::uint32_t InRows) : Data(std::move(InData)), Rows(InRows) {}

	std::shared_ptr<const T> Data; ///< The default comes first, where the null row's index leads.
	std::uint32_t Rows = 0;
};
} // namespace Idable
