#pragma once

#include "Protocol.h"

namespace Idable::Detail
{
/** A replicated property, or a message's field. */
struct FWireField
{
	FPropertyRef Member;
	std::size_t Index = 0;     ///< Among its class's properties.
	std::vector<FLeaf> Leaves; ///< Empty if it goes through an FIdValue. The bytes are the same either way.
	bool bWarned = false;

	void* Base(const void* Origin) const { return FAccess::At(Origin, *Member.Offset); }
};

/** The fields of a class or a message, by name. */
struct FWireLayout
{
	/** The fields, with their leaves' offsets, which only an instance can tell. */
	std::vector<FWireField>& FieldsOf(const void* Origin)
	{
		if (!bHasOffsets) [[unlikely]]
		{
			for (FWireField& Field : Fields)
			{
				Field.Leaves = LeavesOf(*Field.Member.Info, Field.Base(Origin), Origin);
			}
			bHasOffsets = true;
		}
		return Fields;
	}

	std::uint32_t Number = 0;
	std::vector<FWireField> Fields;
	bool bHasOffsets = false;
};

struct FWireClass : FWireLayout
{
	/** A change names its fields by a mask, whose last bit stands for all from there on. */
	static std::uint64_t BitOf(std::size_t Field) { return std::uint64_t{1} << std::min<std::size_t>(Field, 63); }
	std::uint64_t AllBits() const { return Fields.empty() ? 0 : BitOf(Fields.size() - 1) * 2 - 1; }

	const FClass* Class = nullptr;
	std::vector<std::size_t> Positions; ///< Of its id types, by name. The first is the object's key on the wire.
	std::vector<std::uint64_t> Bits;    ///< For each of its properties; 0 if it is not replicated.

	FAnyId KeyOf(const FIdObject& Object) const { return IdAt(Object, Positions.front()); }
};

struct FWireMessage : FWireLayout
{
	const FMessageInfo* Info = nullptr;
	std::vector<std::shared_ptr<void>> Scratch; ///< To decode into: for each of a run, and last for one by itself.
};

/** A table's rows by name, both ways. Element 0 is null. */
struct FWireTable
{
	std::vector<std::uint32_t> ToWire;
	std::vector<std::uint32_t> FromWire;
};

/**
 * All that both sides must agree on, sorted by name. Where their lines are equal, so is every number, whatever the
 * order in which they declared things; so the handshake needs to send only a hash.
 */
class FManifest
{
public:
	explicit FManifest(const FNetContext& Context);

	/** Null for a class that does not replicate. */
	FWireClass* Find(const FClass& Class) const
	{
		return Class.Number < ByLocalNumber.size() ? ByLocalNumber[Class.Number] : nullptr;
	}

	FWireMessage* Find(FCppType Message);

	/** What the server's lines and ours do not share. */
	std::string DifferencesFrom(std::string_view ServerLines) const;

	std::string Lines;
	std::uint64_t Hash = 0;
	std::vector<FWireClass> Classes;
	std::vector<FWireMessage> Messages;
	std::vector<FIdTypeName> Types;
	boost::unordered_flat_map<FIdTypeName, std::uint32_t> TypeNumbers;
	boost::unordered_flat_map<FIdTypeName, FWireTable> Tables;
	std::array<EIdGroup, 256> PackageToWire{};
	std::array<EIdGroup, 256> PackageFromWire{};

private:
	std::string Describe(const FIdCatalog& Catalog, const FValueType& Type);
	void AddFields(const FIdCatalog& Catalog, FWireLayout& Layout, const std::string& Owner);
	void AddClasses(const FIdSubsystem& Ids);
	void AddPackages(const FIdCatalog& Catalog);

	std::vector<std::string> Unsorted;
	std::vector<FWireClass*> ByLocalNumber;
};

/** A struct's fields in the order in which they travel. */
std::vector<const FFieldInfo*> FieldsByName(const FValueType& Struct);
} // namespace Idable::Detail
