#pragma once

#include "SaveNames.h"

namespace Idable::Detail
{
/** The ids that a save's objects and tombstones have, a bit each. */
class FClaimedIds
{
public:
	/** False if it was there already. */
	bool Add(FAnyId Id)
	{
		std::uint64_t& Word = Words[KeyOf(Id)];
		return (std::exchange(Word, Word | std::uint64_t{1} << Id.Raw() % 64) >> Id.Raw() % 64 & 1U) == 0;
	}

private:
	static std::uint64_t KeyOf(FAnyId Id) { return std::uint64_t{Id.Type().Key()} << 32U | Id.Raw() / 64; }

	boost::unordered_flat_map<std::uint64_t, std::uint64_t> Words;
};

/** Reads what FSectionWriter wrote. Values that this build has a member for go straight there; the rest become a
 * record. */
class FSectionReader
{
public:
	/** Reads the preamble. */
	FSectionReader(FByteReader& In, FSaveNames& Resolver);

	/** Takes its objects' bytes, and checks them. An id that another object has is a fault. */
	void Check(FByteReader& In, FClaimedIds& Claimed);

	/** For reading the objects, each by ReadIds and then ReadValues. */
	FByteReader Rewind();
	void ReadIds(FByteReader& In);

	/** Into is null, or an object of Class. Returns the values that did not go into it. */
	FIdRecord ReadValues(FByteReader& In, FIdObject* Into);

	FIdTypeName ClassName;
	const FClass* Class = nullptr; ///< Null if this build does not have it.
	EIdGroup Group = EIdGroup::Base;
	bool bSpawned = false;
	std::size_t Count = 0;
	std::vector<FIdTypeName> Types;
	std::vector<FAnyId> OwnIds; ///< Of the object that is being read.

	// For Codec.h.
	FAnyId ReadId(FByteReader& In, const FValueType& Type) const;
	FNameId ReadName(FByteReader& In) const { return Names[In.Below(Names.size())]; }
	FAnyRowId ReadRow(FByteReader& In, const FValueType& Type) const;

private:
	struct FColumn
	{
		std::string Property;
		std::string Path;
		EValueKind Kind = EValueKind::Bool;
		const FValueType* Direct = nullptr; ///< The member that takes it, if it goes straight there.
		std::ptrdiff_t Offset = 0;
	};

	void MatchColumns(const FIdObject* Example);
	bool CheckObjects(FClaimedIds& Claimed, std::size_t& ClaimedSoFar);
	FIdValue ReadValue(FByteReader& In, EValueKind Kind, int Depth);

	std::vector<FColumn> Columns;
	std::vector<FAnyId> Spaces{FAnyId()};
	std::vector<FNameId> Names{FNameId()};
	std::vector<FAnyRowId> Rows{FAnyRowId()};
	std::size_t Size = 0;
	std::string_view Objects;
	bool bAnyDirect = true;
	bool bHasOffsets = false;
};
} // namespace Idable::Detail
