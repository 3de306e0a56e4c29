#pragma once

#include "SaveNames.h"
#include "SectionAliases.h"

#include <Idable/Key.h>

namespace Idable::Detail
{
/** The ids that a save's objects and tombstones have, a bit each. */
class FClaimedIds
{
public:
	/** False if it was there already. */
	bool Add(FAnyId Id)
	{
		std::uint64_t& Word = Words[std::uint64_t{Id.Type().Key()} << 32U | Id.Raw() / 64];
		const std::uint64_t Bit = std::uint64_t{1} << Id.Raw() % 64;
		const bool bNew = (Word & Bit) == 0;
		Word |= Bit;
		return bNew;
	}

private:
	boost::unordered_flat_map<std::uint64_t, std::uint64_t> Words;
};

/** Reads what FSectionWriter wrote. A value goes straight into its member if it can, and else into a record. */
class FSectionReader
{
public:
	/** Reads the preamble. Resolver must outlive the reader. */
	FSectionReader(FByteReader& In, FSaveNames& Resolver, std::uint32_t FormatVersion);

	/** Gives the id that a row's reference has here. */
	using FIdOfKey = std::function<FAnyId(FIdKey, FIdTypeName)>;

	/** Reads only a layout, for the rows that have it. Read each by UseSymbolsOfRow, and CheckValues or ReadValues. */
	FSectionReader(FByteReader& In, FSaveNames& Resolver, std::uint32_t FormatVersion, FIdOfKey InIdOfKey);

	/** False if they are malformed. The bytes must outlive the reader. */
	bool UseSymbolsOfRow(std::string_view Symbols, FSaveNames& Resolver);

	/** Passes over one object's values. Every object must be checked before any is read. */
	void CheckValues(FByteReader& In);

	/** For rows: all but an object's ids and alias. */
	const FArrival& SharedPartOfArrivals() const { return Current; }
	const std::vector<FIdTypeName>& IdTypes() const { return Types; }

	/** Takes its objects' bytes and checks them, and lists the placed ones. An id that is claimed already is a fault.
	 */
	void Check(FByteReader& In, FClaimedIds& Claimed, std::vector<FArrival>& OutPlaced);

	/** After Check: the highest id of each type that its objects have. A section without objects has none. */
	const std::vector<FAnyId>& HighestIds() const { return Highest; }

	/** For reading the objects, each by ReadIds and then ReadValues. */
	FByteReader Rewind();
	const FArrival& ReadIds(FByteReader& In);

	/** InPlace is null, or an object of the section's class. Returns the values that did not go into it. */
	FIdRecord ReadValues(FByteReader& In, FIdObject* InPlace);

	EIdGroup Group() const { return SharedGroup; }
	std::size_t Count() const { return ObjectCount; }

	// For Codec.h.
	FAnyId ReadId(FByteReader& In, const FValueType& Type) const;
	FNameId ReadName(FByteReader& In) const { return Names[In.Below(Names.size())]; }
	FAnyRowId ReadRow(FByteReader& In, const FValueType& Type) const;

private:
	struct FColumn
	{
		std::string_view Unrenamed; ///< The end of the saved path that has not been added to Path yet.
		std::string Path;           ///< With the new names.
		EValueKind Kind = EValueKind::Bool;
		bool bSuperseded = false;    ///< The save also has the property or field under a newer name.
		bool bRenamesFields = false; ///< A redirect can apply to the structs within its values.

		// These are set if the value goes straight into a member.
		const FValueType* Member = nullptr;
		std::size_t PropertyIndex = 0;
		std::size_t LeafIndex = 0;
		std::ptrdiff_t Offset = 0;
	};

	void ReadLayout(FByteReader& In, FSaveNames& Resolver, std::uint32_t FormatVersion);
	void ReadSymbols(FByteReader& In, FSaveNames& Resolver);
	void ReadColumns(FByteReader& In, FSaveNames& Resolver);
	void RenameColumns(const std::string& Parent, std::span<FColumn* const> Siblings);
	void MatchMembers();
	void MatchMember(std::size_t Property);
	void NoteHighest(const std::vector<FAnyId>& Ids);
	void LearnOffsets(const FIdObject& Example);
	FAnyId ReadKey(FByteReader& In, FAnyId Space) const;
	void ReadMember(FByteReader& In, const FValueType& Member, void* Address);
	FIdValue ReadValue(FByteReader& In, EValueKind Kind, int Depth);

	FArrival Current; ///< The object that is being read. All but its ids and alias is the same for the whole section.
	EIdGroup SharedGroup = EIdGroup::Base;
	std::vector<FIdTypeName> Types;
	std::vector<FAnyId> Highest;
	std::optional<FRenamer> Renamer;
	std::vector<FColumn> Columns;
	std::vector<FAnyId> Spaces{FAnyId()};
	std::vector<FNameId> Names{FNameId()};
	std::vector<FAnyRowId> Rows{FAnyRowId()};
	FSectionAliasReader Aliases;
	std::size_t ObjectCount = 0;
	std::size_t Size = 0;
	std::string_view Objects;
	FLeafScratch Scratch;
	bool bHasOffsets = false;
	FIdOfKey IdOfKey;                             ///< Empty unless it reads rows.
	std::optional<std::string_view> SymbolsInUse; ///< Those of the latest row. Neighbours mostly have the same.
};
} // namespace Idable::Detail
