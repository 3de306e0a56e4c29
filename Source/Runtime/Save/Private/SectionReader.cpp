#include "SectionReader.h"

#include "RowFormat.h"

#include <Idable/Support/TypedCodec.h>

namespace Idable::Detail
{
namespace
{
/** Columns are sorted, so the fields of one struct follow each other. */
void AppendAtPath(FIdRecord& Record, std::string_view Path, FIdValue Value)
{
	const std::string_view Name = Path.substr(0, Path.find('.'));
	if (Name.size() == Path.size())
	{
		Record.push_back({std::string(Name), std::move(Value)});
		return;
	}
	if (Record.empty() || Record.back().Name != Name || !Record.back().Value.As<FIdRecord>())
	{
		Record.push_back({std::string(Name), FIdRecord()});
	}
	AppendAtPath(*Record.back().Value.As<FIdRecord>(), Path.substr(Name.size() + 1), std::move(Value));
}

std::string_view FirstPartOf(std::string_view Path)
{
	return Path.substr(0, Path.find('.'));
}

/** The type of a packed list's numbers. After a fault it is still that of some number. */
FValueType ReadPackedElementType(FByteReader& In)
{
	const auto Kind = static_cast<EValueKind>(In.Below(static_cast<std::uint8_t>(EValueKind::Double) + 1U));
	const std::uint32_t Bytes = In.Below(sizeof(std::uint64_t) + 1);
	const bool bInteger = (Kind == EValueKind::Signed || Kind == EValueKind::Unsigned) && std::has_single_bit(Bytes);
	const bool bFloat = Kind == EValueKind::Float && Bytes == sizeof(float);
	const bool bDouble = Kind == EValueKind::Double && Bytes == sizeof(double);
	if (!In.Require(bInteger || bFloat || bDouble))
	{
		return {EValueKind::Unsigned, 1};
	}
	return {Kind, static_cast<std::uint8_t>(Bytes)};
}

/** For a packed list that cannot go straight into a member. */
FIdList ReadPackedAsList(FByteReader& In)
{
	const FValueType Element = ReadPackedElementType(In);
	const std::size_t Count = In.Count();
	FByteReader Numbers(In.Raw(Count * Element.Bytes));
	FIdList List;
	List.reserve(Numbers.Left() / Element.Bytes);
	while (Numbers.Left() > 0)
	{
		List.push_back(ReadRawNumber(Numbers, Element));
	}
	return List;
}

/** If the next tagged value is a packed list, it checks it and passes over it, without making its values. */
bool SkipPackedList(FByteReader& In)
{
	FByteReader Ahead = In;
	if (Ahead.Varint() != static_cast<std::uint8_t>(PackedTag))
	{
		return false;
	}
	const std::size_t ElementBytes = ReadPackedElementType(Ahead).Bytes;
	Ahead.Raw(Ahead.Count() * ElementBytes);
	In = Ahead;
	return true;
}
} // namespace

FSectionReader::FSectionReader(FByteReader& In, FSaveNames& Resolver, std::uint32_t FormatVersion)
{
	ReadLayout(In, Resolver, FormatVersion);
	ReadSymbols(In, Resolver);
	ObjectCount = In.Count();
	Size = In.Count();
	if (FormatVersion >= 2)
	{
		Aliases.Read(In, ObjectCount, SharedGroup);
	}
}

FSectionReader::FSectionReader(FByteReader& In, FSaveNames& Resolver, std::uint32_t FormatVersion, FIdOfKey InIdOfKey)
	: IdOfKey(std::move(InIdOfKey))
{
	ReadLayout(In, Resolver, FormatVersion);
	if (In.IsGood() && In.Require(SharedGroup == EIdGroup::PermSync))
	{
		MatchMembers();
	}
}

bool FSectionReader::UseSymbolsOfRow(std::string_view Symbols, FSaveNames& Resolver)
{
	IDABLE_ASSERT(IdOfKey);
	if (Symbols == SymbolsInUse)
	{
		return true;
	}
	SymbolsInUse = Symbols;
	Spaces.resize(1);
	Names.resize(1);
	Rows.resize(1);
	FByteReader In(Symbols);
	ReadSymbols(In, Resolver);
	const auto IsOfOneServer = [](FAnyId Space) { return Space.Group() == EIdGroup::PermLocal; };
	return In.IsGood() && In.Left() == 0 && std::none_of(Spaces.begin(), Spaces.end(), IsOfOneServer);
}

void FSectionReader::ReadLayout(FByteReader& In, FSaveNames& Resolver, std::uint32_t FormatVersion)
{
	Current.ClassName = FIdTypeName(Resolver.Redirected(EIdRedirect::Class, Resolver.ReadShort(In)));
	Current.Class = Resolver.ClassNamed(Current.ClassName);
	SharedGroup = Resolver.ReadGroup(In);
	const std::uint32_t KnownFlags = FormatVersion >= 2 ? SpawnedSection | ParkedSection : SpawnedSection;
	const std::uint32_t Flags = In.Below(KnownFlags + 1);
	Current.bSpawned = (Flags & SpawnedSection) != 0;
	if ((Flags & ParkedSection) != 0)
	{
		Current.ParkedUnder = FNameId(In.Text());
	}
	for (std::size_t Left = In.Below(MaxSavedIdsPerObject + 1); Left > 0; --Left)
	{
		const FIdTypeName Type = Resolver.ReadType(In);
		In.Require(std::count(Types.begin(), Types.end(), Type) == 0);
		Types.push_back(Type);
	}
	In.Require(!Types.empty());
	if (FormatVersion >= 2)
	{
		Current.Versions = Resolver.ReadVersions(In);
	}
	Renamer.emplace(Resolver.RenamerFor(Current.ClassName, Types));
	ReadColumns(In, Resolver);
}

void FSectionReader::ReadSymbols(FByteReader& In, FSaveNames& Resolver)
{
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
}

void FSectionReader::ReadColumns(FByteReader& In, FSaveNames& Resolver)
{
	for (std::size_t Left = In.Count(); Left > 0 && In.IsGood(); --Left)
	{
		const std::string_view Path = Resolver.ReadShort(In);
		FColumn& Column = Columns.emplace_back();
		Column.Unrenamed = Path;
		Column.Kind = static_cast<EValueKind>(In.Below(static_cast<std::uint8_t>(TaggedColumn) + 1U));
		In.Require(IsIdentifier(FirstPartOf(Path)) && std::count(Path.begin(), Path.end(), '.') <= MaxValueDepth);
	}
	if (!In.IsGood())
	{
		return;
	}

	std::vector<FColumn*> All;
	All.reserve(Columns.size());
	for (FColumn& Column : Columns)
	{
		All.push_back(&Column);
	}
	RenameColumns({}, All);
	for (FColumn& Column : Columns)
	{
		Column.bRenamesFields =
			Column.Kind == TaggedColumn && !Column.bSuperseded && Renamer->RenamesFieldsOf(FirstPartOf(Column.Path));
	}
}

/** Renames the next part of each path, and goes on into the structs. The columns are all of those within Parent. */
void FSectionReader::RenameColumns(const std::string& Parent, std::span<FColumn* const> Siblings)
{
	std::vector<std::string_view> Old;
	Old.reserve(Siblings.size());
	for (const FColumn* Column : Siblings)
	{
		Old.push_back(FirstPartOf(Column->Unrenamed));
	}
	const std::vector<std::optional<std::string>> New = Renamer->NewNames(Parent, Old);

	std::map<std::string, std::vector<FColumn*>> Structs;
	for (std::size_t At = 0; At < Siblings.size(); ++At)
	{
		FColumn& Column = *Siblings[At];
		const std::optional<std::string>& Name = New[At];
		if (!Name)
		{
			Column.bSuperseded = true;
			continue;
		}
		Column.Path = JoinPath(Parent, *Name);
		Column.Unrenamed.remove_prefix(Old[At].size());
		if (Column.Unrenamed.starts_with('.'))
		{
			Column.Unrenamed.remove_prefix(1);
			Structs[Column.Path].push_back(&Column);
		}
	}
	for (const auto& [Path, Fields] : Structs)
	{
		RenameColumns(Path, Fields);
	}
}

void FSectionReader::MatchMembers()
{
	if (!Current.Class || IsPlacedGroup(SharedGroup))
	{
		return;
	}
	for (std::size_t Property = 0; Property < Current.Class->Properties.size(); ++Property)
	{
		if (!Current.Class->Properties[Property]->Has(EIdFlags::NotSaved) && CanWriteInPlace(*Current.Class, Property))
		{
			MatchMember(Property);
		}
	}
}

/** A property goes straight in only if all of its columns do, so that what is left over is a whole value. */
void FSectionReader::MatchMember(std::size_t Property)
{
	const FFieldInfo& Info = *Current.Class->Properties[Property].Info;
	const std::vector<FLeaf> Leaves = LeavesOf(Info, nullptr, nullptr);
	std::vector<std::pair<FColumn*, std::size_t>> Matches;
	for (FColumn& Column : Columns)
	{
		if (FirstPartOf(Column.Path) != Info.Name || Column.bSuperseded)
		{
			continue;
		}
		const auto Leaf = std::find_if(Leaves.begin(), Leaves.end(),
			[&](const FLeaf& Each) { return Each.Path == Column.Path && Each.Type->Kind == Column.Kind; });
		if (Leaf == Leaves.end())
		{
			return;
		}
		Matches.emplace_back(&Column, static_cast<std::size_t>(Leaf - Leaves.begin()));
	}
	for (const auto& [Column, Leaf] : Matches)
	{
		Column->Member = Leaves[Leaf].Type;
		Column->PropertyIndex = Property;
		Column->LeafIndex = Leaf;
	}
}

void FSectionReader::LearnOffsets(const FIdObject& Example)
{
	for (FColumn& Column : Columns)
	{
		if (Column.Member)
		{
			Column.Offset = LeavesOf(*Current.Class, Column.PropertyIndex, Example)[Column.LeafIndex].Offset;
		}
	}
	bHasOffsets = true;
}

void FSectionReader::Check(FByteReader& In, FClaimedIds& Claimed, std::vector<FArrival>& OutPlaced)
{
	Objects = In.Raw(Size);
	if (!In.IsGood())
	{
		return;
	}
	MatchMembers();
	FByteReader Section = Rewind();
	for (std::size_t Left = ObjectCount; Left > 0 && Section.IsGood(); --Left)
	{
		for (const FAnyId Id : ReadIds(Section).Ids)
		{
			Section.Require(Claimed.Add(Id));
		}
		NoteHighest(Current.Ids);
		if (IsPlacedGroup(SharedGroup))
		{
			OutPlaced.push_back(Current);
		}
		CheckValues(Section);
	}
	In.Require(Section.IsGood() && Section.Left() == 0);
}

void FSectionReader::NoteHighest(const std::vector<FAnyId>& Ids)
{
	Highest.resize(Ids.size());
	for (std::size_t Position = 0; Position < Ids.size(); ++Position)
	{
		if (Ids[Position].Index() > Highest[Position].Index())
		{
			Highest[Position] = Ids[Position];
		}
	}
}

void FSectionReader::CheckValues(FByteReader& In)
{
	for (FColumn& Column : Columns)
	{
		if (Column.Member)
		{
			FByteReader Trial = In;
			ReadMember(Trial, *Column.Member, Scratch.For(*Column.Member));
			if (Trial.IsGood()) [[likely]]
			{
				In = Trial;
				continue;
			}

			// Perhaps the value only no longer fits its member. The writer reports that, so the property goes there.
			const std::size_t Misfit = Column.PropertyIndex;
			for (FColumn& Sibling : Columns)
			{
				if (Sibling.PropertyIndex == Misfit)
				{
					Sibling.Member = nullptr;
				}
			}
		}
		if (Column.Kind != TaggedColumn || !SkipPackedList(In))
		{
			ReadValue(In, Column.Kind, 0);
		}
	}
}

/** A value that the member cannot take as it is counts as a fault of the reader's. */
inline void FSectionReader::ReadMember(FByteReader& In, const FValueType& Member, void* Address)
{
	if (Member.Kind == EValueKind::List) [[unlikely]]
	{
		In.Require(In.Varint() == static_cast<std::uint8_t>(PackedTag));
		const FValueType Element = ReadPackedElementType(In);
		In.Require(Element.Kind == Member.Element().Kind && Element.Bytes == Member.Element().Bytes);
	}
	ReadLeaf(In, Member, Address, *this);
}

FByteReader FSectionReader::Rewind()
{
	Current.Ids.assign(Types.size(), FAnyId());
	Aliases.Rewind();
	return FByteReader(Objects);
}

const FArrival& FSectionReader::ReadIds(FByteReader& In)
{
	for (std::size_t Position = 0; Position < Types.size(); ++Position)
	{
		const std::int64_t Step = FromZigzag(In.Below(std::uint64_t{MaxIdIndex} * 2 + 1));
		const std::int64_t Index = Current.Ids[Position].Index() + Step;
		const bool bInRange = In.Require(Index >= 1 && Index <= MaxIdIndex);
		Current.Ids[Position] = {Types[Position], SharedGroup, bInRange ? static_cast<FRawId>(Index) : 1};
	}
	Aliases.FillNext(Current);
	return Current;
}

FIdRecord FSectionReader::ReadValues(FByteReader& In, FIdObject* InPlace)
{
	if (InPlace && !bHasOffsets)
	{
		LearnOffsets(*InPlace);
	}
	FIdRecord Rest;
	for (const FColumn& Column : Columns)
	{
		if (InPlace && Column.Member)
		{
			ReadMember(In, *Column.Member, FAccess::At(InPlace, Column.Offset));
			continue;
		}
		FIdValue Value = ReadValue(In, Column.Kind, 0);
		if (Column.bRenamesFields)
		{
			Renamer->RenameFields(Column.Path, Value);
		}
		if (!Column.bSuperseded)
		{
			AppendAtPath(Rest, Column.Path, std::move(Value));
		}
	}
	return Rest;
}

FIdValue FSectionReader::ReadValue(FByteReader& In, EValueKind Kind, int Depth)
{
	if (Kind == TaggedColumn)
	{
		Kind = static_cast<EValueKind>(In.Below(static_cast<std::uint8_t>(LastTag) + 1U));
	}
	if (Kind == NothingTag)
	{
		return {};
	}
	if (Kind == SymbolTextTag)
	{
		return ReadName(In).View();
	}
	if (Kind < EValueKind::List)
	{
		return ReadScalar(In, WidestOf(Kind), *this);
	}
	In.Require(Depth <= MaxValueDepth);
	if (Kind == PackedTag)
	{
		return ReadPackedAsList(In);
	}
	if (Kind == EValueKind::List)
	{
		FIdList List;
		for (std::size_t Left = In.Count(); Left > 0 && In.IsGood(); --Left)
		{
			List.push_back(ReadValue(In, TaggedColumn, Depth + 1));
		}
		return List;
	}
	FIdRecord Record;
	for (std::size_t Left = In.Count(); Left > 0 && In.IsGood(); --Left)
	{
		const std::string_view Field = ReadName(In).View();
		if (In.Require(Field.size() <= MaxSavedNameLength))
		{
			Record.push_back({std::string(Field), ReadValue(In, TaggedColumn, Depth + 1)});
		}
	}
	return Record;
}

FAnyId FSectionReader::ReadId(FByteReader& In, const FValueType& Type) const
{
	const FAnyId Space = Spaces[In.Below(Spaces.size())];
	if (IdOfKey && Space.Group() == EIdGroup::PermSync) [[unlikely]]
	{
		In.Require(!Type.Target || Type.Target == Space.Type());
		return ReadKey(In, Space);
	}
	const FRawId Index = Space ? In.Below(MaxIdIndex + 1) : 0;
	In.Require(!Space || (Index != 0 && (!Type.Target || Type.Target == Space.Type())));
	return {Space.Type(), Space.Group(), Index};
}

FAnyId FSectionReader::ReadKey(FByteReader& In, FAnyId Space) const
{
	const FIdKey Key(In.Fixed<std::uint64_t>());
	if (!In.Require(IsPossibleKey(Key)))
	{
		return {};
	}
	return IdOfKey(Key, Space.Type());
}

FAnyRowId FSectionReader::ReadRow(FByteReader& In, const FValueType& Type) const
{
	const FAnyRowId Row = Rows[In.Below(Rows.size())];
	In.Require(Row.Index == 0 || !Type.Target || Type.Target == Row.Table);
	return Row;
}
} // namespace Idable::Detail
