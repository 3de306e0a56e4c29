#include "Wire.h"

#include <Idable/Reflection.h>

namespace Idable::Detail
{
std::string FWireWriter::WriteField(FByteWriter& Out, const FWireField& Field, const void* Origin)
{
	for (const FLeaf& Leaf : Field.Leaves)
	{
		WriteLeaf(Out, *Leaf.Type, FAccess::At(Origin, Leaf.Offset), *this);
	}
	if (Field.Leaves.empty())
	{
		WriteValue(Out, *Field.Member->Type, Field.Member->Get(Field.Base(Origin)));
	}
	return Stranded.empty() ? std::string() : std::exchange(Stranded, {});
}

void FWireWriter::WriteValue(FByteWriter& Out, const FValueType& Type, const FIdValue& Value)
{
	if (Type.Kind == EValueKind::List)
	{
		Out.Varint(Held<FIdList>(Value).size());
		for (const FIdValue& Element : Held<FIdList>(Value))
		{
			WriteValue(Out, Type.Element(), Element);
		}
	}
	else if (Type.Kind == EValueKind::Struct)
	{
		for (const FFieldInfo* Field : FieldsByName(Type))
		{
			WriteValue(Out, *Field->Type,
				Held<FIdRecord>(Value)[static_cast<std::size_t>(Field - Type.Fields().data())].Value);
		}
	}
	else
	{
		WriteScalar(Out, Type, Value, *this);
	}
}

void FWireWriter::WriteRawId(FByteWriter& Out, FAnyId Id) const
{
	const EIdGroup Group = Id.Group();
	const std::uint32_t Tag = !Id || Group == EIdGroup::TempSync ? 0
		: Group == EIdGroup::PermSync                            ? 1
		: Group == EIdGroup::Base                                ? 2
																 : 3;
	Out.Varint(Id.Index() << 2U | Tag);
	if (Tag == 3)
	{
		Out.Varint(static_cast<std::uint8_t>(Manifest.PackageToWire[static_cast<std::size_t>(Group)]));
	}
}

void FWireWriter::WriteId(FByteWriter& Out, FAnyId Id, const FValueType& Type)
{
	const FIdSubsystem& Ids = *Context.Subsystem();
	if (Id.Index() == 0)
	{
		return Out.Varint(0);
	}
	if (!CanReplicate(Ids, Id) || (!Type.Target && !Manifest.TypeNumbers.contains(Id.Type())))
	{
		Stranded = ToString(Ids, Id) + ", which means nothing on another machine";
		return Out.Varint(0);
	}
	WriteRawId(Out, Named.emplace_back(Id));
	if (!Type.Target)
	{
		Out.Varint(Manifest.TypeNumbers.at(Id.Type()));
	}
}

void FWireWriter::WriteName(FByteWriter& Out, FNameId Name)
{
	const std::size_t Length = Name.View().size();
	if (Length > Context.Settings.MaxNameBytes)
	{
		Stranded = Concat("the name ", Quoted(Name.View()), ", which is longer than MaxNameBytes");
	}
	const bool bTravels = Length != 0 && Length <= Context.Settings.MaxNameBytes;
	Out.Varint(bTravels ? Names.emplace_back(Name).Raw() : 0);
}

void FWireWriter::WriteRow(FByteWriter& Out, FAnyRowId Row)
{
	const std::vector<std::uint32_t>& ToWire = Manifest.Tables.at(Row.Table).ToWire;
	if (Row.Index >= ToWire.size())
	{
		Stranded = Concat("a row that the table ", Row.Table.View(), " does not have");
	}
	Out.Varint(Row.Index < ToWire.size() ? ToWire[Row.Index] : 0);
}

void FWireReader::ReadThroughValue(FByteReader& In, const FWireField& Field, void* Origin)
{
	if (const FIdValue Value = ReadValue(In, *Field.Member->Type); In.IsGood())
	{
		Field.Member->Set(Field.Base(Origin), Value);
	}
}

void FWireReader::SkipField(FByteReader& In, const FWireField& Field)
{
	for (const FLeaf& Leaf : Field.Leaves)
	{
		ReadLeaf(In, *Leaf.Type, Scratch.For(*Leaf.Type), *this);
	}
	if (Field.Leaves.empty())
	{
		ReadValue(In, *Field.Member->Type);
	}
	Named.clear();
}

FIdValue FWireReader::ReadValue(FByteReader& In, const FValueType& Type)
{
	if (Type.Kind == EValueKind::List)
	{
		FIdList List;
		for (std::size_t Left = In.Count(); Left > 0 && In.IsGood(); --Left)
		{
			List.push_back(ReadValue(In, Type.Element()));
		}
		return List;
	}
	if (Type.Kind == EValueKind::Struct)
	{
		FIdRecord Record;
		for (const FFieldInfo* Field : FieldsByName(Type))
		{
			Record.push_back({Field->Name, ReadValue(In, *Field->Type)});
		}
		return Record;
	}
	return ReadScalar(In, Type, *this);
}

FNameId FWireReader::ReadName(FByteReader& In)
{
	const std::uint32_t Number = In.Below(~0U);
	const FNameId Name = Link.NameOf(Number);
	bUnknownName |= Number != 0 && !Name;
	return Name;
}

FAnyRowId FWireReader::ReadRow(FByteReader& In, const FValueType& Type) const
{
	const std::vector<std::uint32_t>& FromWire = Manifest.Tables.at(Type.Target).FromWire;
	return {Type.Target, FromWire[In.Below(FromWire.size())]};
}
} // namespace Idable::Detail
