#include "StateReader.h"

#include <Idable/Reflection.h>

namespace Idable::Detail
{
namespace
{
constexpr FIdSite ByTheServer{"the server"};
constexpr std::uint64_t AllFields = ~std::uint64_t{0};
} // namespace

template <class TOnEnd, class TOnSpawn, class TOnChange>
void FStateReader::Parse(FByteReader& In, TOnEnd OnEnd, TOnSpawn OnSpawn, TOnChange OnChange)
{
	for (const bool bUnloaded : {true, false})
	{
		while (std::size_t Left = In.Count())
		{
			const FIdTypeName Type = Wire.ReadType(In);
			for (FAnyId Id(Type, Wire.ReadRawId(In)); Left-- > 0 && In.Require(Id && In.IsGood());)
			{
				OnEnd(Id, bUnloaded);
				Id = {Type, Id.Group(), Id.Index() + (Left > 0 ? In.Below(MaxIdIndex + 1) : 0)};
			}
		}
	}
	for (std::size_t Left = In.Count(); Left > 0 && In.Require(!Manifest.Classes.empty() && In.IsGood()); --Left)
	{
		const std::uint32_t Head = In.Below(Manifest.Classes.size() * 2);
		FWireClass& Class = Manifest.Classes[Head / 2];
		const TId<void> Key(Wire.ReadRawId(In));
		OwnIds.resize(Class.Positions.size());
		for (const std::size_t Position : Class.Positions)
		{
			const FRawId Index = Position == Class.Positions.front() ? Key.Index() : In.Below(MaxIdIndex + 1);
			OwnIds[Position] = {Class.Class->Types[Position], Key.Group(), Index};
			In.Require(Index != 0);
		}
		OnSpawn(Class, Head % 2 != 0);
	}
	for (std::size_t Left = In.Count(); Left > 0 && In.Require(!Manifest.Classes.empty() && In.IsGood()); --Left)
	{
		FWireClass& Class = Manifest.Classes[In.Below(Manifest.Classes.size())];
		const FAnyId Key(Class.Class->Types[Class.Positions.front()], Wire.ReadRawId(In));
		OnChange(Class, Key, In.Varint());
	}
}

bool FStateReader::Check(FByteReader In)
{
	const auto Skip = [&](const FWireClass& Class, FAnyId, std::uint64_t Mask)
	{
		for (std::size_t At = 0; At < Class.Fields.size(); ++At)
		{
			if ((Mask & FWireClass::BitOf(At)) != 0)
			{
				Wire.SkipField(In, Class.Fields[At]);
			}
		}
	};
	const auto SkipSpawn = [&](const FWireClass& Class, bool)
	{
		if (IsPlacedGroup(OwnIds.front().Group()))
		{
			PlacedInFrame.insert(OwnIds.front());
		}
		Skip(Class, {}, AllFields);
	};
	PlacedInFrame = {};
	Parse(
		In, [](FAnyId, bool) {}, SkipSpawn, Skip);
	return In.IsGood() && In.Left() == 0 && !Wire.bUnknownName;
}

void FStateReader::Reset()
{
	constexpr FIdSite Site{"a new connection, or the server's load"};
	ForEachObject(Ids,
		[&](FIdObject& Object)
		{
			if (IsSpawned(Object) && IsPlacedGroup(IdAt(Object).Group()) && !PlacedInFrame.contains(IdAt(Object)))
			{
				Object.Delete(Site);
			}
		});
	BeginEpoch(Ids, SyncGroups(), EIdRole::Replica, Site);
	ForgetGroups(Ids, GroupsWhere(IsPlacedGroup));
	Dead = {};
}

void FStateReader::Apply(FByteReader In)
{
	Parse(
		In, [&](FAnyId Id, bool bUnloaded) { End(Id, bUnloaded); },
		[&](FWireClass& Class, bool bSpawned) { Spawn(In, Class, bSpawned); },
		[&](FWireClass& Class, FAnyId Key, std::uint64_t Mask) { ReadFields(In, Class, Key, Mask, true); });
}

void FStateReader::End(FAnyId Id, bool bUnloaded)
{
	if (bUnloaded)
	{
		if (FIdObject* const Object = Ids.Find(Id))
		{
			Hide(*Object);
		}
	}
	else if (!Ids.Delete(Id, ByTheServer))
	{
		Dead.Add(Id);
		if (IsPlacedGroup(Id.Group()))
		{
			AddTombstone(Ids, Id); // so that the level does not bring it back
		}
	}
}

void FStateReader::Spawn(FByteReader& In, FWireClass& Class, bool bSpawned)
{
	const FIdObject* const Present = Ids.Find(OwnIds.front());
	const bool bPresent = Present && &ClassOf(*Present) == Class.Class && IdsOf(*Present) == OwnIds;

	// An object that the server's level placed is the client's level's to bring, unless it has been here already.
	bool bMake = bSpawned || !IsPlacedGroup(OwnIds.front().Group());
	for (const FAnyId Id : bPresent ? std::span<const FAnyId>() : OwnIds)
	{
		Dead.Remove(Id);
		End(Id, true);
		if (const FKeptObject* const Kept = FindKept(Ids, Id))
		{
			bMake |= Kept->bSpawned;
			DropKept(Ids, Id);
		}
	}
	if (!bPresent && !(bMake && Recreate(*Class.Class)))
	{
		Keep(Ids, {Class.Class->Name, OwnIds});
	}
	ReadFields(In, Class, OwnIds.front(), AllFields, bPresent);
}

bool FStateReader::Recreate(const FClass& Class)
{
	const TIdResult<FIdObject&> Object = Create(Class);
	const TIdResult<> Placed = Object ? Place(*Object, OwnIds, OwnIds.front().Group()) : Object.Error();
	if (!Placed && Warned.insert(&Class).second)
	{
		Ids.Log(EIdLogLevel::Warning,
			Concat("The server's ", Class.Name.View(), " objects stay unloaded until the game adopts them. ",
				Placed.Error().Message));
	}
	return static_cast<bool>(Placed);
}

void FStateReader::ReadFields(FByteReader& In, FWireClass& Class, FAnyId Key, std::uint64_t Mask, bool bNoteChanges)
{
	FIdObject* const Subject = bNoteChanges && Class.Fields.size() > 1 ? Ids.Find(Key) : nullptr;
	if (Subject && (~Mask & Class.AllBits()) == 0)
	{
		NoteChange(*Subject, FObserver::AnyProperty); // one event, as on the server
		bNoteChanges = false;
	}
	for (std::size_t At = 0; At < Class.Fields.size(); ++At)
	{
		if ((Mask & FWireClass::BitOf(At)) == 0)
		{
			continue;
		}
		const FWireField& Field = Class.Fields[At];
		if (FIdObject* const Object = Ids.Find(Key); Object && &ClassOf(*Object) == Class.Class) // a setter can end it
		{
			if (bNoteChanges)
			{
				NoteChange(*Object, Field.Index);
			}
			Wire.ReadField(In, Class.FieldsOf(Object)[At], Object);
		}
		else
		{
			SetKeptProperty(Ids, Key, {Field.Member->Name, Wire.ReadValue(In, *Field.Member->Type)});
		}
	}
	Wire.Named.clear();
}
} // namespace Idable::Detail
