// Objects that are away, and what is kept of them.

#include "World.h"

#include <Idable/Detail/Values.h>

#include <algorithm>

namespace Idable::Detail
{
namespace
{
void UnloadWith(FIdObject& Object, FIdRecord Properties)
{
	FWorld& World = FWorld::Of(Object);
	const FIdArray Ids = IdArrayOf(Object);
	FKeptObject Record{ClassOf(Object).Name, {Ids.begin(), Ids.end()}, std::move(Properties)};
	if (FAccess::State(Object).bHasExtras)
	{
		const FKeptObject Extras = World.Kept.TakeExtras(Ids.front());
		Record.Ids.insert(Record.Ids.end(), Extras.Ids.begin(), Extras.Ids.end());
		Record.Properties.insert(Record.Properties.end(), Extras.Properties.begin(), Extras.Properties.end());
	}
	const FEnding Ending{SpanOf(Ids), Record.Class, {}, &Object, true};
	World.Kept.Add(std::move(Record));
	Unlink(Object, ELife::Fresh);
	Finish(World, Ending, false, false);
}
} // namespace

void Hide(FIdObject& Object)
{
	UnloadWith(Object, {});
}

void Restore(FIdObject& Object, FKeptObject Record)
{
	FWorld& World = FWorld::Of(Object);
	const FClass& Class = ClassOf(Object);
	const FAnyId First = IdAt(Object);
	const FDepthScope InCallback(World.Callbacks);

	FKeptObject Extras{Class.Name, {}};
	const auto IsLost = [&](FAnyId Id) { return std::count(Class.Types.begin(), Class.Types.end(), Id.Type()) == 0; };
	std::copy_if(Record.Ids.begin(), Record.Ids.end(), std::back_inserter(Extras.Ids), IsLost);
	std::vector<std::pair<FPropertyRef, FIdValue>> Values;
	for (FIdEntry& Entry : Record.Properties)
	{
		const auto Property = std::find_if(Class.Properties.begin(), Class.Properties.end(),
			[&](FPropertyRef Each) { return Each->Name == Entry.Name; });
		if (Property == Class.Properties.end())
		{
			Extras.Properties.push_back(std::move(Entry));
		}
		else if (!(*Property)->Has(EIdFlags::NotSaved))
		{
			if (const TIdResult<> Fits = Conform(World.Catalog, *(*Property)->Type, Entry.Value, EUnknownFields::Drop);
				!Fits)
			{
				World.Ids.Log(EIdLogLevel::Warning,
					Concat(ToString(World.Ids, First), '.', Entry.Name, " keeps its default. ", Fits.Error().Message));
				continue;
			}
			Values.emplace_back(*Property, std::move(Entry.Value));
		}
	}

	FObjectState& State = FAccess::State(Object);
	if (State.bHasExtras)
	{
		World.Kept.TakeExtras(First);
		State.bHasExtras = 0;
	}
	if (!Extras.Ids.empty() || !Extras.Properties.empty())
	{
		World.Kept.AddExtras(First, std::move(Extras));
		State.bHasExtras = 1;
	}
	for (const auto& [Property, Value] : Values)
	{
		SetIfAlive(World.Ids, First, Property, Value);
	}
}

const FKeptObject* ExtrasOf(const FIdObject& Object)
{
	return FAccess::State(Object).bHasExtras ? &FWorld::Of(Object).Kept.Extras.at(IdAt(Object)) : nullptr;
}

void Keep(FIdSubsystem& Ids, FKeptObject Record)
{
	for (const FAnyId Id : Record.Ids)
	{
		RaiseCounter(Ids, Id, false);
	}
	FWorld::Of(Ids).Kept.Add(std::move(Record));
}

void DropKept(FIdSubsystem& Ids, FAnyId Id)
{
	FWorld::Of(Ids).Kept.Take(Id);
}

const FKeptObject* FindKept(const FIdSubsystem& Ids, FAnyId Id)
{
	return FWorld::Of(Ids).Kept.Find(Id);
}

std::vector<const FKeptObject*> KeptObjects(const FIdSubsystem& Ids)
{
	std::vector<const FKeptObject*> Records;
	FWorld::Of(Ids).Kept.ForEach([&](const FKeptObject& Record) { Records.push_back(&Record); });
	return Records;
}
} // namespace Idable::Detail

namespace Idable
{
TIdResult<> FIdSubsystem::Unload(FIdObject& Object)
{
	using namespace Detail;
	IDABLE_TRY(CheckRegistered(Object, this));
	if (IsSpawned(Object))
	{
		return Fail(EIdError::Owned, ToString(*this, IdAt(Object)),
			" was spawned, so nobody could adopt it again. Delete it instead.");
	}
	if (Object.IsDeleted())
	{
		return Fail(
			EIdError::NotRegistered, ToString(*this, IdAt(Object)), " is being deleted, so it cannot be unloaded.");
	}
	FIdRecord Saved;
	for (const FPropertyRef Property : ClassOf(Object).Properties)
	{
		if (IsSavedGroup(IdAt(Object).Group()) && !Property->Has(EIdFlags::NotSaved))
		{
			Saved.push_back({Property->Name, Property->Get(Property.Base(Object))});
		}
	}
	UnloadWith(Object, std::move(Saved));
	return {};
}

std::vector<FAnyId> UnloadedIdsOf(const FIdSubsystem& Ids, FAnyId Id)
{
	const Detail::FKeptObject* const Record = Detail::FindKept(Ids, Id);
	return Record ? Record->Ids : std::vector<FAnyId>();
}
} // namespace Idable
