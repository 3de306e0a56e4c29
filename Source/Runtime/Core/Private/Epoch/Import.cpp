// The steps of an import, in their order. Arrivals.cpp has those that take one object.

#include <Idable/Internal/Import.h>

#include "Epoch/Migrations.h"
#include "World.h"

#include <algorithm>

namespace Idable::Detail
{
namespace
{
/** Whether the live object is the one that arrives: of its class, and with its id for each type that both have. */
bool IsSameObject(const FIdObject& Object, const FArrival& Arrival)
{
	const FObjectIds Own(Object);
	const auto Contradicts = [&](FAnyId Arriving)
	{
		const auto Differs = [Arriving](FAnyId Id) { return Id.Type() == Arriving.Type() && Id != Arriving; };
		return std::any_of(Own.All().begin(), Own.All().end(), Differs);
	};
	return StoredClassOf(Object).Name == Arrival.ClassName &&
		std::none_of(Arrival.Ids.begin(), Arrival.Ids.end(), Contradicts);
}

/** The first ids of the live objects of Base and the packages. */
std::vector<FAnyId> LivePlacedObjects(const FIdSubsystem& Ids)
{
	std::vector<FAnyId> Placed;
	ForEachObject(Ids,
		[&](const FIdObject& Object)
		{
			if (IsPlacedGroup(IdAt(Object).Group()))
			{
				Placed.push_back(IdAt(Object));
			}
		});
	return Placed;
}

/**
 * The placed objects that an epoch deletes, besides those that its save holds as deleted. Only spawned ones can go: if
 * they are not of the level, if another object arrives on their ids, if a server does not have them, or if the world
 * leaves a server and did not have them when it joined.
 */
std::vector<FAnyId> PlacedObjectsThatGiveWay(FWorld& World, const FImportPlan& Plan)
{
	const FIdSubsystem& Ids = World.Subsystem();
	boost::unordered_flat_set<FAnyId> Confirmed;
	boost::unordered_flat_set<FAnyId> Displaced;
	const bool bLeavesServer = Plan.Kind == EImport::Leave && World.Allocator().Role() == EIdRole::Replica;
	for (const FArrival& Arrival : bLeavesServer ? World.Epochs().OwnLevelObjects() : Plan.Placed)
	{
		for (const FAnyId Id : Arrival.Ids)
		{
			const FIdObject* const Present = Ids.Find(Id);
			if (Present && IsSpawned(*Present))
			{
				auto& Verdicts = IsSameObject(*Present, Arrival) ? Confirmed : Displaced;
				Verdicts.insert(IdAt(*Present));
			}
		}
	}

	std::vector<FAnyId> Leaving;
	for (const FAnyId Id : LivePlacedObjects(Ids))
	{
		const FIdObject& Object = *Ids.Find(Id);
		const bool bNewWorldLacksIt = (Plan.Kind == EImport::Snapshot || bLeavesServer) && !Confirmed.contains(Id);
		if (IsSpawned(Object) && (!World.Level().IsOfLevel(Object) || Displaced.contains(Id) || bNewWorldLacksIt))
		{
			Leaving.push_back(Id);
		}
	}
	return Leaving;
}

std::vector<FArrival> SpawnedObjectsOfLevel(FWorld& World)
{
	std::vector<FArrival> Objects;
	for (const FAnyId Id : LivePlacedObjects(World.Subsystem()))
	{
		const FIdObject& Object = *World.Subsystem().Find(Id);
		if (IsSpawned(Object) && World.Level().IsOfLevel(Object))
		{
			const FClass& Class = StoredClassOf(Object);
			Objects.push_back({Class.Name, &Class, IdsOf(Object), true});
		}
	}
	return Objects;
}
} // namespace

FImport::FImport(FWorld& InWorld, const FImportPlan& InPlan) : World(InWorld), Plan(InPlan)
{
	for (const FArrival& Arrival : Plan.Placed)
	{
		ArrivingPlacedIds.insert(Arrival.Ids.begin(), Arrival.Ids.end());
	}
}

TIdResult<> FImport::CheckIdle(const FIdSubsystem& Ids, std::string_view Action)
{
	if (FWorld::Of(Ids).Events().IsBusy())
	{
		return Fail(EIdError::Busy, "Cannot ", Action,
			" from inside a slot, a walk or a method. Do it between them, such as in the next tick.");
	}
	return {};
}

TIdResult<> FImport::Run(FIdSubsystem& Ids, const FImportPlan& Plan, const std::function<void(FImport&)>& Bring)
{
	FWorld& World = FWorld::Of(Ids);
	IDABLE_TRY(Plan.Kind == EImport::Copy ? FWorldView(Ids).CheckWhole(Plan.Action) : CheckIdle(Ids, Plan.Action));
	World.Life().EndSlicedMoves();

	// A game can bring trees and stored objects in while it is still setting its level up.
	if (Plan.Kind != EImport::Copy && Plan.Kind != EImport::Unpark && Plan.Kind != EImport::Claim)
	{
		World.Level().TakeAwaited();
	}
	if (Plan.Kind == EImport::Claim && Plan.Catalog)
	{
		FCatalogAccess::Replace(World.Catalog(), *Plan.Catalog);
	}

	const FEventBatch Batch(World.Events());
	FImport Import(World, Plan);
	if (FEpochRules::Of(Plan.Kind).Replaced.any())
	{
		Import.StartEpoch();
	}
	Import.BringingSince = World.Life().Clock();
	if (Bring)
	{
		Bring(Import);
	}
	Import.Finish();
	return {};
}

void FImport::StartEpoch()
{
	const FEpochRules Rules = FEpochRules::Of(Plan.Kind);
	FIdAllocator& Allocator = World.Allocator();
	if (Plan.Catalog)
	{
		FCatalogAccess::Replace(World.Catalog(), *Plan.Catalog);
	}
	for (const FAnyId Last : Plan.Counters)
	{
		Allocator.NoteUse(Last);
	}
	if (Plan.Kind == EImport::Snapshot && Allocator.Role() == EIdRole::Authority)
	{
		World.Epochs().RememberOwnLevel(SpawnedObjectsOfLevel(World));
	}

	std::vector<FAnyId> Doomed(Plan.Dead.begin(), Plan.Dead.end());
	if (Rules.bResetsLevel)
	{
		World.OutOfSight().StopWithholdingAll();
		const std::vector<FAnyId> GivingWay = PlacedObjectsThatGiveWay(World, Plan);
		Doomed.insert(Doomed.end(), GivingWay.begin(), GivingWay.end());
	}
	const FGroupSet Affected = Rules.Affected();
	World.Deletions().ForgetIf([&](FAnyId Id) { return Contains(Affected, Id.Group()); });
	World.Epochs().Begin(Rules, Doomed, Plan.Site);

	if (Plan.Tokens)
	{
		World.Tokens().Load(Rules.Replaced, Plan.Counters, *Plan.Tokens);
	}
	if (Rules.Role)
	{
		Allocator.SetRole(*Rules.Role);
	}
	for (const FAnyId Dead : Plan.Dead)
	{
		if (!IsTaken(Allocator.StatusOf(Dead)))
		{
			Allocator.AddTombstone(Dead);
			World.Links().ActLater({&Dead, 1}, Plan.Site); // A link can lead to a placed object that never was here.
		}
	}

	// Why may say that a load has deleted an id, if the id stays dead. Between two worlds it must say nothing.
	const auto IsNoLongerTrue = [&](FAnyId Id)
	{
		const bool bFreeAgain = IsPlacedGroup(Id.Group()) && Allocator.StatusOf(Id) != EIdStatus::Dead;
		return Contains(Affected, Id.Group()) && (Rules.Role || bFreeAgain);
	};
	World.Deletions().ForgetIf(IsNoLongerTrue);

	World.Events().AnnounceEpoch(Rules.Replaced);
	World.Level().TakeAwaited(); // A Deleting slot can have placed an object.
	World.Epochs().NullSurvivorsReferences(Rules);
	if (Plan.Kind == EImport::Leave)
	{
		RemakeOwnLevel();
	}
	if (Rules.bResetsLevel)
	{
		ResetLevel();

		// Setters can have streamed objects out and in. Those count as having left or come before the epoch.
		World.Kept().Forget(World.Subsystem(), GroupsWhere(IsPlacedGroup));
		World.Aliases().ReleasePlaced();
		World.Epochs().NoteLevelReset();
		World.Level().TakeAwaited();
	}
}

void FImport::RemakeOwnLevel()
{
	const auto IsFree = [this](FAnyId Id) { return World.Allocator().StatusOf(Id) == EIdStatus::Unused; };
	for (const FArrival& Arrival : World.Epochs().TakeOwnLevel())
	{
		if (!std::all_of(Arrival.Ids.begin(), Arrival.Ids.end(), IsFree))
		{
			continue;
		}
		if (const TIdResult<FIdObject&> Made = Make(Arrival, true); !Made)
		{
			WarnOfClass(Arrival, "has placed objects that could not be made again. " + Made.Error().Message);
		}
	}
}

/** Puts the placed objects that do not arrive back as the level had them. The others get their values in step 3. */
void FImport::ResetLevel()
{
	for (const FAnyId Id : LivePlacedObjects(World.Subsystem()))
	{
		const FIdObject* const Object = World.Subsystem().Find(Id); // An earlier one's setter can have ended it.
		if (!Object)
		{
			continue;
		}
		const FObjectIds Own(*Object);
		const auto Arrives = [this](FAnyId Each) { return ArrivingPlacedIds.contains(Each); };
		if (std::any_of(Own.All().begin(), Own.All().end(), Arrives))
		{
			continue;
		}

		FAssignments Values = World.Level().ValuesOf(*Object);
		if (Plan.Kind == EImport::Snapshot)
		{
			KeepOnlyReplicated(Values, ClassOf(*Object));
		}
		const FRestoringScope Subject(World.Events(), Id);
		World.Writer().ResetTo(Id, Values, EChangeNotes::Each);
	}
}

/** The game's objects that were out of sight, and of which the new world has said nothing, are the level's again. */
void FImport::BringBackLevel()
{
	FOutOfSight& OutOfSight = World.OutOfSight();
	for (const FAnyId Id : OutOfSight.FirstIds())
	{
		FIdObject* const Object = OutOfSight.Find({&Id, 1}); // An earlier one's setter can have ended it.
		if (!Object)
		{
			continue;
		}
		std::vector<FAnyId> Ids = OutOfSight.IdsAwaitedBy(*Object);
		if (!OutOfSight.IsWithheld(Ids))
		{
			static_cast<void>(World.Life().BringBack(*Object, Ids, {})); // It gives way to what has its ids now.
		}
	}
}

void FImport::Finish()
{
	if (FEpochRules::Of(Plan.Kind).bResetsLevel)
	{
		BringBackLevel();
	}
	SettleAliases();
	for (FPendingRestore& Pending : Restores)
	{
		Restore(Pending);
	}
	for (FPendingUpdate& Pending : Updates)
	{
		const FRestoringScope Subject(World.Events(), Pending.bComingBack ? Pending.Id : FAnyId());
		if (Pending.NotesOfReset)
		{
			World.Writer().ResetTo(Pending.Id, Pending.Values, *Pending.NotesOfReset);
		}
		else
		{
			World.Writer().Replicate(Pending.Id, std::move(Pending.Values));
		}
	}

	if (Plan.Kind == EImport::Load || Plan.Kind == EImport::LocalLoad)
	{
		World.Allocator().Seal(FEpochRules::Of(Plan.Kind).Replaced);
	}
	if (FEpochRules::Of(Plan.Kind).bResetsLevel)
	{
		World.Epochs().NoteLevelReset();
	}
	if (FEpochRules::Of(Plan.Kind).Replaced.any())
	{
		World.Life().FitRegistries();
	}
	World.Epochs().End();
	World.Aliases().FillVacancies(); // A setter can have freed an alias.
}

void FImport::Restore(FPendingRestore& Pending)
{
	const FIdObject* Object = World.Subsystem().Find(Pending.Id);
	if (!Object)
	{
		World.Kept().ReplaceIfUnloaded(Pending.Id, std::move(Pending.Saved.Record));
		return;
	}

	// This migrates what was not known when the record arrived: a placed object that is present, and a factory's
	// subclass.
	const FValueWarning WarnOfValue = ValueWarningFor(ClassOf(*Object).Name);
	if (const TIdResult<> Migrated = Migrate(Pending.Saved, ClassOf(*Object), WarnOfValue); !Migrated)
	{
		WarnOfRefusal(Pending.Saved.Record, KeepsOwnValues, Migrated.Error());
	}

	Object = World.Subsystem().Find(Pending.Id); // A migration can have moved or ended it.
	if (Object)
	{
		const FRestoringScope Subject(World.Events(), Pending.Id);
		World.Writer().Restore(Pending.Id, std::move(Pending.Saved), World.Level().ValuesOf(*Object), WarnOfValue);
	}
}

FValueWarning FImport::ValueWarningFor(FIdTypeName Class)
{
	return [this, Class](const std::string& Property, const std::string& Cause)
	{ Warn(Concat(Class.View(), '.', Property), Cause); };
}

void FImport::WarnOfRefusal(const FKeptObject& Record, std::string_view Outcome, const FIdError& Cause)
{
	Warn(Concat("A saved ", Record.Class.View(), ' ', Outcome),
		Concat("The first is ", ToString(World.Subsystem(), Record.Ids.front()), ". ", Cause.Message));
}

void FImport::Warn(const std::string& Subject, std::string_view Text)
{
	if (!Warned.insert(Subject).second)
	{
		return;
	}
	const std::string Warning = Concat(Subject, ' ', Text);
	const bool bIsNews = !Plan.Warnings || Plan.Warnings->insert(Warning).second;
	if (bIsNews && Plan.bLogsWarnings)
	{
		World.Log(EIdLogLevel::Warning, Warning);
	}
}

void FImport::WarnOfClass(const FArrival& Arrival, std::string_view Text)
{
	Warn(Concat("The class ", Arrival.ClassName.View()), Text);
}

void FImport::ReviveServersId(FIdSubsystem& Ids, FAnyId Id)
{
	FWorld& World = FWorld::Of(Ids);
	World.Life().EndSlicedMoves();
	World.Allocator().RemoveTombstone(Id);
}

void FImport::ForgetServersIds(FIdSubsystem& Ids, std::span<const FAnyId> Ended)
{
	FWorld& World = FWorld::Of(Ids);
	for (const FAnyId Id : Ended)
	{
		if (World.Allocator().IsServersGroup(Id.Group()))
		{
			ReviveServersId(Ids, Id);
			World.Deletions().Forget(Id);
		}
	}
}
} // namespace Idable::Detail
