#include "SectionReader.h"

namespace Idable::Detail
{
namespace
{
/** The class, its ancestors and its id types: where a property's redirect can be declared. */
std::vector<std::string_view> RedirectScopes(
	FIdTypeName Name, const FClass* Class, const std::vector<FIdTypeName>& Types)
{
	std::vector<std::string_view> Scopes{Name.View()};
	for (const FClass* Ancestor = Class ? Class->Parent : nullptr; Ancestor; Ancestor = Ancestor->Parent)
	{
		Scopes.push_back(Ancestor->Name.View());
	}
	std::transform(Types.begin(), Types.end(), std::back_inserter(Scopes), std::mem_fn(&FIdTypeName::View));
	return Scopes;
}

/** Columns are sorted, so the fields of one struct follow each other. */
void AppendAtPath(FIdRecord& Record, std::string_view Path, FIdValue Value)
{
	const std::string_view Name = Path.substr(0, Path.find('.'));
	if (Name.size() == Path.size())
	{
		return Record.push_back({std::string(Name), std::move(Value)});
	}
	if (Record.empty() || Record.back().Name != Name || !Record.back().Value.As<FIdRecord>())
	{
		Record.push_back({std::string(Name), FIdRecord()});
	}
	AppendAtPath(*Record.back().Value.As<FIdRecord>(), Path.substr(Name.size() + 1), std::move(Value));
}
} // namespace

FSectionReader::FSectionReader(FByteReader& In, FSaveNames& Resolver)
	: ClassName(Resolver.Catalog.Redirected(EIdRedirect::Class, Resolver.ReadShort(In))),
	  Class(Resolver.ClassNamed(ClassName)), Group(Resolver.ReadGroup(In)), bSpawned(In.Below(2) != 0)
{
	for (std::size_t Left = In.Below(MaxSavedIdsPerObject + 1); Left > 0; --Left)
	{
		const FIdTypeName Type = Resolver.ReadType(In);
		In.Require(std::count(Types.begin(), Types.end(), Type) == 0);
		Types.push_back(Type);
	}
	In.Require(!Types.empty());

	const std::vector<std::string_view> Scopes = RedirectScopes(ClassName, Class, Types);
	for (std::size_t Left = In.Count(); Left > 0 && In.IsGood(); --Left)
	{
		const std::string_view Path = Resolver.ReadShort(In);
		const std::string_view Saved = Path.substr(0, Path.find('.'));
		const std::string Property =
			FCatalogAccess::RedirectedIn(Resolver.Catalog, EIdRedirect::Property, Saved, Scopes);
		Columns.push_back({Property, Concat(Property, Path.substr(Saved.size())),
			static_cast<EValueKind>(In.Below(static_cast<std::uint8_t>(TaggedColumn) + 1U))});
		In.Require(IsIdentifier(Saved) && std::count(Path.begin(), Path.end(), '.') <= MaxValueDepth);
	}
	for (std::size_t Left = In.Count(); Left > 0 && In.IsGood(); --Left)
	{
		const FIdTypeName Type = Resolver.ReadType(In);
		Spaces.emplace_back(Type, Resolver.ReadGroup(In), 1);
	}
	for (std::size_t Left = In.Count(); Left > 0 && In.IsGood(); --Left)
	{
		Names.emplace_back(In.Text());
	}
	for (std::size_t Left = In.Count(); Left > 0 && In.IsGood(); --Left)
	{
		Rows.push_back(Resolver.ReadRow(In));
	}
	Count = In.Count();
	Size = In.Count();
}

/** A property goes straight in only if all of its columns do, so that what is left over is a whole value. */
void FSectionReader::MatchColumns(const FIdObject* Example)
{
	for (const FPropertyRef Property : Class ? Class->Properties : std::vector<FPropertyRef>())
	{
		const std::vector<FLeaf> Leaves =
			LeavesOf(*Property.Info, Example ? Property.Base(*Example) : nullptr, Example);
		bool bAll = bAnyDirect && !Property->Has(EIdFlags::NotSaved);
		std::vector<std::pair<FColumn*, const FLeaf*>> Matches;
		for (FColumn& Column : Columns)
		{
			if (Column.Property == Property->Name)
			{
				const auto Leaf = std::find_if(Leaves.begin(), Leaves.end(),
					[&](const FLeaf& Each) { return Each.Path == Column.Path && Each.Type->Kind == Column.Kind; });
				bAll &= Leaf != Leaves.end();
				Matches.emplace_back(&Column, bAll ? &*Leaf : nullptr);
			}
		}
		for (const auto& [Column, Leaf] : Matches)
		{
			Column->Direct = bAll ? Leaf->Type : nullptr;
			Column->Offset = bAll ? Leaf->Offset : 0;
		}
	}
}

bool FSectionReader::CheckObjects(FClaimedIds& Claimed, std::size_t& ClaimedSoFar)
{
	MatchColumns(nullptr);
	FByteReader In = Rewind();
	FLeafScratch Scratch;
	for (std::size_t At = 0; At < Count && In.IsGood(); ++At)
	{
		ReadIds(In);
		const auto Claim = [&](FAnyId Id) { return Claimed.Add(Id); };
		ClaimedSoFar += At == ClaimedSoFar && In.Require(std::all_of(OwnIds.begin(), OwnIds.end(), Claim)) ? 1U : 0U;
		for (const FColumn& Column : Columns)
		{
			Column.Direct ? ReadLeaf(In, *Column.Direct, Scratch.For(*Column.Direct), *this)
						  : void(ReadValue(In, Column.Kind, 0));
		}
	}
	return In.IsGood() && In.Left() == 0;
}

void FSectionReader::Check(FByteReader& In, FClaimedIds& Claimed)
{
	Objects = In.Raw(Size);
	std::size_t ClaimedSoFar = 0;
	if (In.IsGood() && !CheckObjects(Claimed, ClaimedSoFar))
	{
		bAnyDirect = false; // perhaps a value only no longer fits its member, which Restore reports
		In.Require(CheckObjects(Claimed, ClaimedSoFar));
	}
}

FByteReader FSectionReader::Rewind()
{
	OwnIds.assign(Types.size(), FAnyId());
	return FByteReader(Objects);
}

void FSectionReader::ReadIds(FByteReader& In)
{
	for (std::size_t Position = 0; Position < Types.size(); ++Position)
	{
		const std::int64_t Index = OwnIds[Position].Index() + FromZigzag(In.Below(std::uint64_t{MaxIdIndex} * 2 + 1));
		OwnIds[Position] = {
			Types[Position], Group, In.Require(Index >= 1 && Index <= MaxIdIndex) ? static_cast<FRawId>(Index) : 1};
	}
}

FIdRecord FSectionReader::ReadValues(FByteReader& In, FIdObject* Into)
{
	if (Into && !std::exchange(bHasOffsets, true))
	{
		MatchColumns(Into);
	}
	FIdRecord Rest;
	for (const FColumn& Column : Columns)
	{
		if (Into && Column.Direct)
		{
			ReadLeaf(In, *Column.Direct, FAccess::At(Into, Column.Offset), *this);
		}
		else
		{
			AppendAtPath(Rest, Column.Path, ReadValue(In, Column.Kind, 0));
		}
	}
	return Rest;
}

FIdValue FSectionReader::ReadValue(FByteReader& In, EValueKind Kind, int Depth)
{
	Kind = Kind == TaggedColumn ? static_cast<EValueKind>(In.Below(static_cast<std::uint8_t>(EValueKind::Struct) + 1U))
								: Kind;
	if (Kind < EValueKind::List)
	{
		return ReadScalar(In, WidestOf(Kind), *this);
	}
	FIdList List;
	FIdRecord Record;
	for (std::size_t Left = In.Require(Depth <= MaxValueDepth) ? In.Count() : 0; Left > 0 && In.IsGood(); --Left)
	{
		if (Kind == EValueKind::List)
		{
			List.push_back(ReadValue(In, TaggedColumn, Depth + 1));
		}
		else if (const std::string_view Field = ReadName(In).View(); In.Require(Field.size() <= MaxSavedNameLength))
		{
			Record.push_back({std::string(Field), ReadValue(In, TaggedColumn, Depth + 1)});
		}
	}
	return Kind == EValueKind::List ? FIdValue(std::move(List)) : FIdValue(std::move(Record));
}

FAnyId FSectionReader::ReadId(FByteReader& In, const FValueType& Type) const
{
	const FAnyId Space = Spaces[In.Below(Spaces.size())];
	const FRawId Index = Space ? In.Below(MaxIdIndex + 1) : 0;
	In.Require(!Space || (Index != 0 && (!Type.Target || Type.Target == Space.Type())));
	return {Space.Type(), Space.Group(), Index};
}

FAnyRowId FSectionReader::ReadRow(FByteReader& In, const FValueType& Type) const
{
	const FAnyRowId Row = Rows[In.Below(Rows.size())];
	In.Require(Row.Index == 0 || !Type.Target || Type.Target == Row.Table);
	return Row;
}
} // namespace Idable::Detail
