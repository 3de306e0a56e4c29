#pragma once

// Baked headers are kept in games' sources, so this class has to go on compiling with those of earlier versions.

#include <Idable/Content.h>

namespace Idable::Detail
{
/** Fills a baked header's columns, and gathers every fault on the way. */
class FBinder
{
public:
	FBinder(const FIdContent& Content, std::string_view Name, std::uint32_t Rows, std::uint64_t Fingerprint)
		: Table(Content.Table(Name))
	{
		Note(Table ? Table->CheckBaseRows(Rows, Fingerprint) : Table.Error());
	}

	template <class TRow, class T>
	void Bind(TIdColumn<TRow, T>& Column, std::string_view Name)
	{
		if (Table)
		{
			const TIdResult<TIdColumn<TRow, T>> Found = Table->Column<TRow, T>(Name);
			Note(Found);
			Column = Found ? *Found : Column;
		}
	}

	template <class T>
	TIdResult<T> Finish(const T& Bound) const
	{
		return Failure ? TIdResult<T>(*Failure) : Bound;
	}

private:
	void Note(const TIdResult<>& Result)
	{
		if (!Result)
		{
			Failure =
				Failure ? FIdError{Failure->Code, Failure->Message + '\n' + Result.Error().Message} : Result.Error();
		}
	}

	TIdResult<const FIdTable&> Table;
	std::optional<FIdError> Failure;
};
} // namespace Idable::Detail
