#pragma once

// Values as they travel. An id is one varint: its index, above two bits for TempSync, PermSync, Base or "a package,
// whose number follows". Its type is the field's, so only an FAnyId is followed by one.

#include "Link.h"
#include "Manifest.h"

namespace Idable::Detail
{
class FWireWriter
{
public:
	FWireWriter(const FNetContext& InContext, const FManifest& InManifest) : Context(InContext), Manifest(InManifest) {}

	/** Returns the first thing in the field that could not travel, and went as null; or nothing. */
	std::string WriteField(FByteWriter& Out, const FWireField& Field, const void* Origin);

	/** The id must be null or of a replicated group. */
	void WriteRawId(FByteWriter& Out, FAnyId Id) const;

	// For Codec.h.
	void WriteId(FByteWriter& Out, FAnyId Id, const FValueType& Type);
	void WriteName(FByteWriter& Out, FNameId Name);
	void WriteRow(FByteWriter& Out, FAnyRowId Row);

	std::vector<FNameId> Names; ///< Those written so far, for FLink::Introduce.
	std::vector<FAnyId> Named;  ///< The ids written so far.

private:
	void WriteValue(FByteWriter& Out, const FValueType& Type, const FIdValue& Value);

	const FNetContext& Context;
	const FManifest& Manifest;
	std::string Stranded;
};

class FWireReader
{
public:
	FWireReader(const FManifest& InManifest, const FLink& InLink) : Manifest(InManifest), Link(InLink) {}

	/** Into the object or message at Origin. The caller checks the reader, so a setter sees only whole values. */
	void ReadField(FByteReader& In, const FWireField& Field, void* Origin)
	{
		for (const FLeaf& Leaf : Field.Leaves)
		{
			ReadLeaf(In, *Leaf.Type, FAccess::At(Origin, Leaf.Offset), *this);
		}
		if (Field.Leaves.empty())
		{
			ReadThroughValue(In, Field, Origin);
		}
	}

	/** Into one of its scratch copies. */
	IDABLE_FLATTEN void ReadMessage(FByteReader& In, FWireMessage& Message, std::size_t Copy)
	{
		void* const Origin = Message.Scratch[Copy].get();
		for (const FWireField& Field : Message.FieldsOf(Origin))
		{
			ReadField(In, Field, Origin);
		}
	}

	/** Only checks it. */
	void SkipField(FByteReader& In, const FWireField& Field);

	FIdValue ReadValue(FByteReader& In, const FValueType& Type);

	FRawId ReadRawId(FByteReader& In) const
	{
		constexpr std::array Groups{EIdGroup::TempSync, EIdGroup::PermSync, EIdGroup::Base};
		const std::uint32_t Bits = In.Below((std::uint64_t{MaxIdIndex} + 1) << 2U);
		const EIdGroup Group = Bits % 4 < 3
			? Groups[Bits % 4]
			: Manifest.PackageFromWire[In.Below(static_cast<std::size_t>(EIdGroup::LastPackage) + 1)];
		return Bits != 0 && In.Require(Bits >= 4) ? TId<void>(Group, Bits / 4).Raw() : 0;
	}

	FIdTypeName ReadType(FByteReader& In) const
	{
		const std::uint32_t Number = In.Below(Manifest.Types.size());
		return In.IsGood() ? Manifest.Types[Number] : FIdTypeName();
	}

	// For Codec.h.
	FAnyId ReadId(FByteReader& In, const FValueType& Type)
	{
		const FRawId Raw = ReadRawId(In);
		return Raw != 0 ? Named.emplace_back(Type.Target ? Type.Target : ReadType(In), Raw) : FAnyId();
	}

	FNameId ReadName(FByteReader& In);
	FAnyRowId ReadRow(FByteReader& In, const FValueType& Type) const;

	std::vector<FAnyId> Named; ///< The ids read so far.
	bool bUnknownName = false; ///< Its definition is reliable, so an unreliable message can overtake it.

private:
	void ReadThroughValue(FByteReader& In, const FWireField& Field, void* Origin);

	const FManifest& Manifest;
	const FLink& Link;
	FLeafScratch Scratch;
};
} // namespace Idable::Detail
