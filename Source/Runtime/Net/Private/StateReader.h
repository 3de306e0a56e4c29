#pragma once

#include "Wire.h"

#include <set>

namespace Idable::Detail
{
/** The ids that a client has lately seen die. It forgets the older half when it is full. */
class FRecentlyDead
{
public:
	void Add(FAnyId Id)
	{
		constexpr std::size_t Half = 65536;
		if (Newer.size() == Half)
		{
			Older.swap(Newer);
			Newer.clear();
		}
		Newer.insert(Id);
	}

	void Remove(FAnyId Id)
	{
		Newer.erase(Id);
		Older.erase(Id);
	}

	bool Contains(FAnyId Id) const { return Newer.contains(Id) || Older.contains(Id); }

private:
	boost::unordered_flat_set<FAnyId> Newer;
	boost::unordered_flat_set<FAnyId> Older;
};

/** Applies what FStateWriter wrote to a client's world. */
class FStateReader
{
public:
	FStateReader(FIdSubsystem& InIds, FManifest& InManifest, const FLink& Link)
		: Ids(InIds), Manifest(InManifest), Wire(InManifest, Link)
	{
	}

	/** Whether all of it is well formed. It changes nothing. */
	bool Check(FByteReader In);

	/** Ends all that an earlier server or epoch left. Call it between Check and Apply of a snapshot. */
	void Reset();

	void Apply(FByteReader In);

	FRecentlyDead Dead;

private:
	/** Calls OnEnd(Id, bUnloaded), OnSpawn(Class, bSpawned) and OnChange(Class, Key, Mask). The last two read the
	 * fields. */
	template <class TOnEnd, class TOnSpawn, class TOnChange>
	void Parse(FByteReader& In, TOnEnd OnEnd, TOnSpawn OnSpawn, TOnChange OnChange);

	void End(FAnyId Id, bool bUnloaded);
	void Spawn(FByteReader& In, FWireClass& Class, bool bSpawned);
	bool Recreate(const FClass& Class);
	void ReadFields(FByteReader& In, FWireClass& Class, FAnyId Key, std::uint64_t Mask, bool bNoteChanges);

	FIdSubsystem& Ids;
	FManifest& Manifest;
	FWireReader Wire;
	std::vector<FAnyId> OwnIds; ///< Of the spawn that is being read, in its class's order.
	boost::unordered_flat_set<FAnyId> PlacedInFrame;
	std::set<const FClass*> Warned;
};
} // namespace Idable::Detail
