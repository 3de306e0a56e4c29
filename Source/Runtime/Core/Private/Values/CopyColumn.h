#pragma once

#include "Support/Cache.h"

#include <Idable/Internal/Class.h>

#include <memory>

namespace Idable::Detail
{
/** The copies of one leaf, or of one property without leaves, with a row for each object of a class. */
class FCopyColumn
{
public:
	virtual ~FCopyColumn() = default;

	/** Whether reading a value runs the game's code, which can register, move and delete objects. */
	virtual bool RunsGameCode() const = 0;

	virtual void Resize(std::size_t RowCount) = 0;
	virtual void FetchAhead(std::size_t Row) const = 0;

	/** The last row takes the place of the one that goes. */
	virtual void RemoveRow(std::size_t Row) = 0;

	/** Copies the object's value into the row, and returns whether that is a change to mark. */
	virtual bool Refresh(std::size_t Row, const FIdObject& Object) = 0;

	/** Adds to OutRows the rows from First up to End whose object differs from its copy. No copy changes. */
	virtual void FindDifferences(const std::vector<FIdObject*>& Objects, std::size_t First, std::size_t End,
		std::vector<std::size_t>& OutRows) = 0;
};

using FCopyColumns = std::vector<std::unique_ptr<FCopyColumn>>;

/** The columns that hold a property between them. There is at least one, and they have no rows yet. */
FCopyColumns MakeCopyColumns(const FClass& Class, std::size_t Property, const FIdObject& Example);
} // namespace Idable::Detail
