// What is in the index: the links of the live objects, and those in the records of the unloaded ones.

#include "Links/LinkIndex.h"

#include "World.h"

#include <Idable/Support/Values.h>

#include <algorithm>

namespace Idable::Detail
{
namespace
{
/** Calls Visit(FLinkTable&, FRawId Target, FRawId Holder). A class that is not declared has no links yet. */
template <class TVisit>
void ForEachLinkInRecord(FWorld& World, const FKeptObject& Record, TVisit Visit)
{
	const FClassState* const Class = World.Schema().FindClass(Record.Class);
	if (!Class)
	{
		return;
	}
	for (const FClassLink& Link : Class->Links)
	{
		if (const FAnyId Holder = FindIdOfType(Record.Ids, Link.Table->HolderType))
		{
			for (const FRawId Target : TargetsInRecord(Record, Link))
			{
				Visit(*Link.Table, Target, Holder.Raw());
			}
		}
	}
}

FIdError BrokenLink(FAnyId Holder, const FClassLink& Link)
{
	return Fail(EIdError::BrokenInvariant, ToString(Holder), '.', Link.Field->Name,
		" is out of step with the index. Move a link only as a part of its whole object.");
}

/** It also counts the object's links. */
TIdResult<> ValidateLinksOf(const FIdObject& Object, std::size_t& Count)
{
	for (const FClassLink& Link : StateOf(ClassOf(Object)).Links)
	{
		const FAnyId Holder = IdAt(Object, Link.HolderPosition);
		bool bSound = Link.Binding(Object) == Link.Offset;
		Link.ForEachTarget(Object,
			[&](FRawId Target)
			{
				bSound = bSound && Link.Table->Holders.Contains(Target, Holder.Raw());
				++Count;
			});
		if (!bSound)
		{
			return BrokenLink(Holder, Link);
		}
	}
	return {};
}
} // namespace

std::vector<FAnyId> IdsInLinkValue(const FIdValue& Value)
{
	const FIdList* const List = Value.As<FIdList>();
	std::vector<FAnyId> Ids;
	for (const FIdValue& Each : List ? std::span<const FIdValue>(*List) : std::span<const FIdValue>(&Value, 1))
	{
		if (const FAnyId* const Id = Each.As<FAnyId>())
		{
			Ids.push_back(*Id);
		}
	}
	return Ids;
}

FAnyId FindIdOfType(std::span<const FAnyId> Ids, FIdTypeName Type)
{
	const auto Found = std::find_if(Ids.begin(), Ids.end(), [Type](FAnyId Id) { return Id.Type() == Type; });
	return Found == Ids.end() ? FAnyId() : *Found;
}

std::vector<FRawId> TargetsInRecord(const FKeptObject& Record, const FClassLink& Link)
{
	std::vector<FRawId> Targets;
	const FIdEntry* const Entry = FindEntry(Record.Properties, Link.Field->Name);
	if (!Entry || (Entry->Value.As<FIdList>() != nullptr) != (Link.List != nullptr))
	{
		return Targets;
	}
	for (const FAnyId Id : IdsInLinkValue(Entry->Value))
	{
		if (Id && Id.Type() == Link.Table->TargetType)
		{
			Targets.push_back(Id.Raw());
		}
	}
	std::sort(Targets.begin(), Targets.end());
	Targets.erase(std::unique(Targets.begin(), Targets.end()), Targets.end());
	return Targets;
}

void StoreLink(void* Link, const FLinkListAccess* List, const FIdValue& Value)
{
	const std::vector<FAnyId> Targets = IdsInLinkValue(Value);
	if (!List)
	{
		FOneLink::Write(Link, {Targets.empty() ? 0 : Targets.front().Raw(), FOneLink::Read(Link).Binding});
		return;
	}
	List->Clear(Link);
	boost::unordered_flat_set<FRawId> Seen;
	for (const FAnyId Target : Targets)
	{
		if (Target && Seen.insert(Target.Raw()).second)
		{
			List->Insert(Link, List->Size(Link), Target.Raw());
		}
	}
}

void LearnLinkOffsets(FClassState& Class, FIdObject& Example)
{
	FSchema::LearnOffsets(Class, Example);
	for (FClassLink& Link : Class.Links)
	{
		if (Link.Offset == 0)
		{
			const void* const Member = Link.Field->Link->Address(Class.Properties[Link.Property].Base(Example));
			Link.Offset =
				static_cast<std::int32_t>(static_cast<const char*>(Member) - reinterpret_cast<const char*>(&Example));
		}
	}
}

const FClassLink* FindLinkIn(const FClassState* Class, const FLinkTable& Table)
{
	if (Class)
	{
		for (const FClassLink& Link : Class->Links)
		{
			if (Link.Table == &Table)
			{
				return &Link;
			}
		}
	}
	return nullptr;
}

const FLinkTable* FLinkIndex::FindTable(FLinkMember Member) const
{
	for (const auto& Table : Tables)
	{
		if (Table->Member == Member)
		{
			return Table.get();
		}
	}
	return nullptr;
}

FLinkTable& FLinkIndex::TableFor(const FLinkInfo& Info)
{
	if (const FLinkTable* const Known = FindTable(Info.Member))
	{
		return const_cast<FLinkTable&>(*Known);
	}
	FLinkTable& Table = *Tables.emplace_back(std::make_unique<FLinkTable>());
	Table.Member = Info.Member;
	Table.HolderType = Info.HolderType;
	Table.TargetType = Info.TargetType;
	Table.HolderRegistry = &World.Schema().TypeNamed(Info.HolderType).Registry;
	World.Schema().TypeNamed(Info.TargetType).LinksTo.push_back(&Table);
	return Table;
}

TIdResult<> FLinkIndex::AddLink(FClassState& Class, std::size_t Property)
{
	const FFieldInfo& Field = *Class.Properties[Property].Info;
	const FLinkInfo& Info = *Field.Link;
	const auto Refuse = [&](const auto&... Reason) {
		return Fail(
			EIdError::InvalidValue, "The link ", Class.Name.View(), '.', Field.Name, " is refused. ", Reason...);
	};

	const auto HolderType = std::find(Class.Types.begin(), Class.Types.end(), Info.HolderType);
	if (HolderType == Class.Types.end())
	{
		return Refuse("It is a member of ", Info.HolderType.View(), ", so list that among the class's id types.");
	}
	if (Info.Kind == EIdLink::PartOf && Info.List)
	{
		return Refuse("An object has one parent, so a PartOf link is a TIdLink.");
	}
	for (const FClassLink& Other : Class.Links)
	{
		if (Other.Table->Member == Info.Member)
		{
			return Refuse("Its member is declared already, as ", Other.Field->Name, '.');
		}
		if (Info.Kind == EIdLink::PartOf && Other.Kind == EIdLink::PartOf)
		{
			return Refuse("A class has one PartOf link, and it has ", Other.Field->Name, ". Make one DiesWith.");
		}
	}
	const auto HolderPosition = static_cast<std::size_t>(HolderType - Class.Types.begin());
	Class.Links.push_back({&Field, Info.List, &TableFor(Info), Info.Kind, Property, HolderPosition});
	return {};
}

void FLinkIndex::AppendTargetsOf(FAnyId Holder, std::vector<FAnyId>& OutTargets) const
{
	if (const FIdObject* const Object = World.Subsystem().Find(Holder))
	{
		for (const FClassLink& Link : StateOf(ClassOf(*Object)).Links)
		{
			Link.ForEachTarget(
				*Object, [&](FRawId Target) { OutTargets.emplace_back(Link.Table->TargetType, Target); });
		}
	}
	else if (const FKeptObject* const Record = World.Kept().Find(Holder))
	{
		ForEachLinkInRecord(World, *Record,
			[&](const FLinkTable& Table, FRawId Target, FRawId) { OutTargets.emplace_back(Table.TargetType, Target); });
	}
}

TIdResult<> FLinkIndex::Follow(FClassState& Class)
{
	const std::size_t Known = Class.Links.size();
	TIdResult<> Result;
	for (; Class.PropertiesSeenForLinks < Class.Properties.size(); ++Class.PropertiesSeenForLinks)
	{
		if (!Class.Properties[Class.PropertiesSeenForLinks]->Link)
		{
			continue;
		}
		if (const TIdResult<> Added = AddLink(Class, Class.PropertiesSeenForLinks); !Added)
		{
			Result = Added;
			Class.Flaw = Added;
		}
	}
	if (Class.Links.size() == Known)
	{
		return Result;
	}
	Class.TypeStates.front()->Registry.ForEach(
		[&](FRawId, FIdSlot* const* Entry)
		{
			if (FIdObject& Object = *FAccess::Object(*Entry); &ClassOf(Object) == &Class)
			{
				Bind(Object, 0);
			}
			return true;
		});
	for (const FAnyId Id : World.Kept().FirstIdsIn(FGroupSet().set()))
	{
		if (const FKeptObject& Record = *World.Kept().Find(Id); Record.Class == Class.Name)
		{
			AddRecord(Record);
		}
	}
	return Result;
}

/** For a link that was not checked. If its target turns out to be deleted, it acts in the next Tick. */
void FLinkIndex::Add(FLinkTable& Table, FRawId Target, FRawId Holder)
{
	Table.Holders.Add(Target, Holder);
	const FAnyId Id(Table.TargetType, Target);
	const FIdObject* const Object = World.Subsystem().Find(Id);
	if (!Object || Object->IsDeleted())
	{
		Waiting.push_back({Id, std::nullopt});
		World.Elsewhere().NoteLinkTo(Id);
	}
}

void FLinkIndex::AddTargets(const FIdObject& Object, const FClassLink& Link)
{
	const FRawId Holder = IdAt(Object, Link.HolderPosition).Raw();
	Link.ForEachTarget(Object, [&](FRawId Target) { Add(*Link.Table, Target, Holder); });
}

void FLinkIndex::RemoveTargets(const FIdObject& Object, const FClassLink& Link)
{
	const FRawId Holder = IdAt(Object, Link.HolderPosition).Raw();
	Link.ForEachTarget(Object, [&](FRawId Target) { Link.Table->Holders.Remove(Target, Holder); });
}

/** A link from an earlier life of its object keeps only what it could be given now, and what no epoch has replaced. */
void FLinkIndex::DropStaleTargets(FIdObject& Object, const FClassLink& Link, std::uint64_t AbsentSince) const
{
	const FGroupSet Missed = World.Epochs().GroupsReplacedSince(AbsentSince);
	const FObjectIds Ids(Object);
	std::vector<FRawId> Stale;
	Link.ForEachTarget(Object,
		[&](FRawId Raw)
		{
			const FAnyId Target(Link.Table->TargetType, Raw);
			if (Contains(Missed, Target.Group()) || !CheckTarget(Link.Kind, Target, Ids.First().Group(), Ids.All()))
			{
				Stale.push_back(Raw);
			}
		});
	for (const FRawId Target : Stale)
	{
		Link.Drop(Object, Target);
	}
}

IDABLE_NOINLINE void FLinkIndex::Bind(FIdObject& Object, std::uint64_t AbsentSince)
{
	IDABLE_ASSERT(Object.IsRegistered());
	FClassState& Class = StateOf(ClassOf(Object));
	LearnLinkOffsets(Class, Object);
	for (const FClassLink& Link : Class.Links)
	{
		if (Link.Binding(Object) == LeftoverLink)
		{
			DropStaleTargets(Object, Link, AbsentSince);
		}
		Link.SetBinding(Object, Link.Offset);
		AddTargets(Object, Link);
	}
	FAccess::State(Object).bHasLinks = 1;
}

void FLinkIndex::MarkAsLeftover(FIdObject& Object, const FClassState& Class)
{
	IDABLE_ASSERT(!Object.IsRegistered());
	LearnLinkOffsets(StateOf(Class), Object);
	for (const FClassLink& Link : Class.Links)
	{
		Link.SetBinding(Object, LeftoverLink);
	}
}

IDABLE_NOINLINE void FLinkIndex::Unbind(FIdObject& Object)
{
	IDABLE_ASSERT(FAccess::State(Object).bHasLinks);
	for (const FClassLink& Link : StateOf(ClassOf(Object)).Links)
	{
		// A link is not bound if a move constructor has left it out, and then it can have been destroyed unnoticed.
		if (IsBound(Link.Binding(Object)))
		{
			RemoveTargets(Object, Link);
			Link.SetBinding(Object, LeftoverLink);
		}
	}
	FAccess::State(Object).bHasLinks = 0;
}

void FLinkIndex::Forget(const FClassState& Class, std::span<const FAnyId> Ids)
{
	for (const FClassLink& Link : Class.Links)
	{
		for (const FRawId Target : Link.Table->Holders.Targets())
		{
			Link.Table->Holders.Remove(Target, Ids[Link.HolderPosition].Raw());
		}
	}
}

TIdResult<> FLinkIndex::Write(FIdObject& Object, std::size_t Property, const FIdValue& Value)
{
	const FClassState& Class = StateOf(ClassOf(Object));
	const auto Link = std::find_if(
		Class.Links.begin(), Class.Links.end(), [&](const FClassLink& Each) { return Each.Property == Property; });
	if (Link == Class.Links.end()) // It was refused when the class had objects already.
	{
		return Class.Flaw;
	}
	RemoveTargets(Object, *Link);
	StoreLink(Link->In(Object), Link->List, Value);
	AddTargets(Object, *Link);
	World.Life().AdvanceClock();
	return {};
}

void FLinkIndex::AddRecord(const FKeptObject& Record)
{
	ForEachLinkInRecord(
		World, Record, [this](FLinkTable& Table, FRawId Target, FRawId Holder) { Add(Table, Target, Holder); });
}

void FLinkIndex::RemoveRecord(const FKeptObject& Record)
{
	ForEachLinkInRecord(
		World, Record, [](FLinkTable& Table, FRawId Target, FRawId Holder) { Table.Holders.Remove(Target, Holder); });
}

TIdResult<> FLinkIndex::Validate() const
{
	std::size_t Held = 0;
	TIdResult<> Sound;
	for (const auto& Type : World.Schema().Types())
	{
		Type->Registry.ForEach(
			[&](FRawId, FIdSlot* const* Entry)
			{
				const FIdObject& Object = *FAccess::Object(*Entry);
				if (Sound && FAccess::State(Object).bHasLinks && ClassOf(Object).Types.front() == Type->Name)
				{
					Sound = ValidateLinksOf(Object, Held);
				}
				return true;
			});
	}
	IDABLE_TRY(Sound);

	std::size_t Missing = 0;
	const auto CountKept = [&](const FLinkTable& Table, FRawId Target, FRawId Holder)
	{
		++Held;
		Missing += Table.Holders.Contains(Target, Holder) ? 0U : 1U;
	};
	World.Kept().ForEach([&](const FKeptObject& Record) { ForEachLinkInRecord(World, Record, CountKept); });

	std::size_t Indexed = 0;
	for (const auto& Table : Tables)
	{
		for (const FRawId Target : Table->Holders.Targets())
		{
			Indexed += Table->Holders.Count(Target);
		}
	}
	if (Missing != 0 || Indexed != Held)
	{
		return Fail(EIdError::BrokenInvariant, "The objects hold ", Held, " links, and the index has ", Indexed,
			". Move a link only as a part of its whole object.");
	}
	return {};
}

void NoteLinkDestroyed(void* Link, FLinkBinding Binding) noexcept
{
	FIdObject& Object = *static_cast<FIdObject*>(FAccess::At(Link, -Binding));
	if (FAccess::State(Object).bHasLinks)
	{
		FLinkIndex::Unbind(Object);
	}
}
} // namespace Idable::Detail
