// What happens to one object at a time.

#include "Expected.h"

namespace WholeGame
{
void SetValue(FExpectedObject& Object, const std::string& Property, const FIdValue& Value)
{
	if (SetterRefuses(Property, Value))
	{
		return;
	}
	Object.Kept.erase(Property);
	Object.Values[Property] = Value;
	if (Property == "Charge")
	{
		const std::int64_t Limit = *Object.Values.at("MaxCharge").As<std::int64_t>();
		Object.Values[Property] = std::min(*Value.As<std::int64_t>(), Limit);
	}
}

void SetValues(FExpectedObject& Object, const FValues& Values)
{
	for (const FPropertyFacts& Facts : AllProperties())
	{
		if (Values.contains(Facts.Name))
		{
			SetValue(Object, Facts.Name, Values.at(Facts.Name));
		}
	}
}

void RestoreValues(FExpectedObject& Object, const FValues& Values)
{
	FValues NotTaken;
	for (const auto& [Property, Value] : Values)
	{
		if (Object.Values.contains(Property) && !SetterRefuses(Property, Value))
		{
			Object.Values[Property] = Value;
		}
		else
		{
			NotTaken[Property] = Value;
		}
	}
	Object.Kept = std::move(NotTaken);
	Object.bAlive = true;
}

FValues SavedValuesOf(const FExpectedObject& Object)
{
	FValues Values = Over(Object.Kept, Object.Values);
	std::erase_if(Values, [](const auto& Entry) { return !FactsOf(Entry.first).bSaved; });
	return Values;
}

const FExpectedObject* FExpectedWorld::Find(FAnyId Id) const
{
	for (const auto& Entry : Objects)
	{
		if (Entry.second.Ids.front() == Id || Entry.second.Ids.back() == Id)
		{
			return &Entry.second;
		}
	}
	return nullptr;
}

std::optional<EIdState> FExpectedWorld::StateOf(FAnyId Id) const
{
	if (Id.Group() == ModGroup && !Build.bHasMod)
	{
		return EIdState::MissingPackage;
	}
	if (const FExpectedObject* const Object = Find(Id))
	{
		return Object->bAlive ? EIdState::Alive : EIdState::Unloaded;
	}
	if (Tombstones.contains(Id))
	{
		return EIdState::Deleted;
	}
	if (!MayChange(Id.Group()))
	{
		// Whether a replica heard of an object that it does not have depends on the frames between the packets.
		return std::nullopt;
	}
	const auto Counter = Counters.find({Id.Type(), Id.Group()});
	const bool bWasIssued = Counter != Counters.end() && Id.Index() <= Counter->second;
	return bWasIssued ? EIdState::Deleted : EIdState::NeverIssued;
}

FValues FExpectedWorld::FirstValuesOf(std::string_view Class, FAnyId Id) const
{
	if (IsPlacedGroup(Id.Group()))
	{
		return Over(LevelSetUpOf(Id), DefaultsOf(Build, Class));
	}
	return DefaultsOf(Build, Class);
}

FExpectedObject& FExpectedWorld::AddWithFreshIds(const std::string& Class, EIdGroup Group)
{
	FExpectedObject Object{Class, {}, DefaultsOf(Build, Class)};
	for (const FIdTypeName Type : TypesOfClass(Class))
	{
		Object.Ids.emplace_back(Type, Group, ++Counters[{Type, Group}]);
	}
	return Objects[Object.Ids.front()] = Object;
}

void FExpectedWorld::PlaceCamp(FAnyId Spot, const std::string& Class)
{
	FExpectedObject Object{Class, {}, FirstValuesOf(Class, Spot)};
	for (const FIdTypeName Type : TypesOfClass(Class))
	{
		Object.Ids.emplace_back(Type, Spot.Raw());
	}
	Objects[Spot] = Object;
	Level[Spot] = Class;
	Camps.insert(Spot);
}

void FExpectedWorld::AdoptChest(FAnyId Id, bool bSameChestAsBefore)
{
	FExpectedObject Chest{.Class = "Chest", .Ids = {Id}, .Values = FirstValuesOf("Chest", Id), .bOwnedByGame = true};
	if (const auto Idle = IdleChests.extract(Id); Idle && bSameChestAsBefore)
	{
		Chest.Values = Idle.mapped();
	}
	if (const FExpectedObject* const Unloaded = Find(Id))
	{
		RestoreValues(Chest, Unloaded->Kept);
	}
	if (!MayChange(Id.Group()))
	{
		// The model does not follow what a replica has in those properties of a server's object that are not sent.
		std::erase_if(Chest.Values, [](const auto& Entry) { return !FactsOf(Entry.first).bReplicated; });
	}
	Objects[Id] = Chest;
}

void FExpectedWorld::Unload(FAnyId Id)
{
	FExpectedObject& Object = Objects.at(Id);
	if (!Object.bAlive)
	{
		return;
	}
	IdleChests[Id] = Object.Values;
	Object.Kept = MayChange(Id.Group()) ? SavedValuesOf(Object) : Object.Values; // A server sends NotSaved ones too.
	Object.Values.clear();
	Object.bAlive = false;
}

void FExpectedWorld::Delete(FAnyId Id)
{
	if (IsReplicatedGroup(Id.Group()) && (Objects.at(Id).bAlive || Objects.at(Id).Kept.contains("Health")))
	{
		FDepartedObject Departing{Objects.at(Id), std::nullopt, {PlaceOf(Id)}};
		if (Assigned.contains(Id))
		{
			Departing.Assigned = Assigned.at(Id);
		}

		// A cascade can reach an unloaded parent before its part or after it, and the model does not follow which.
		const std::vector<FAnyId> Line = LineOf(Id);
		const auto IsUnloaded = [this](FAnyId Each) { return Objects.contains(Each) && !Objects.at(Each).bAlive; };
		const bool bRootIsDeleted = Departed.contains(Line.back());
		Departing.bUnsettled = IsUnloaded(Id) || (bRootIsDeleted && std::any_of(Line.begin(), Line.end(), IsUnloaded));
		if (const auto Parent = Departed.find(ParentOf(Id)); Parent != Departed.end())
		{
			Departing.bUnsettled = Departing.bUnsettled || Parent->second.bUnsettled;
			Departing.EndedInDestructor = Parent->second.EndedInDestructor;
		}
		Departed[Id] = std::move(Departing);
	}
	Assigned.erase(Id);
	if (IsPlacedGroup(Id.Group()))
	{
		Tombstones.insert(Objects.at(Id).Ids.begin(), Objects.at(Id).Ids.end());
	}
	Objects.erase(Id);
	Camps.erase(Id);
	Aliases.erase(Id);
	HandOnFreeAliases();
}

void FExpectedWorld::StartEpoch(const FGroupFilter& Replaced)
{
	std::erase_if(Objects, [&](const auto& Entry) { return Replaced(Entry.first.Group()); });
	std::erase_if(Aliases, [&](const auto& Entry) { return Replaced(Entry.first.Group()); });
	for (auto& Entry : Objects)
	{
		NullReferencesInto(Entry.second.Values, Replaced);
		NullReferencesInto(Entry.second.Kept, Replaced);
	}
	BeingSetUp.clear();
}

void FExpectedWorld::PutBackLevelValues(FExpectedObject& Object) const
{
	Object.Values = FirstValuesOf(Object.Class, Object.Ids.front());
	Object.Kept.clear();
}
} // namespace WholeGame
