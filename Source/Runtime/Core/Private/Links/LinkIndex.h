#pragma once

#include "Debug/DeletionLog.h"
#include "Links/ClassLink.h"

#include <Idable/Internal/View.h>

namespace Idable::Detail
{
struct FClassState;

/**
 * Owns the reverse index of links, what a link may lead to, and what it does when its target is deleted. The sections
 * below name the files that hold each. A world without links has no table, and its classes no FClassLink.
 */
class FLinkIndex
{
public:
	explicit FLinkIndex(FWorld& InWorld) : World(InWorld) {}

	// ---- LinkIndex.cpp: what is in the index.

	bool HasTables() const { return !Tables.empty(); }
	const FLinkTable* FindTable(FLinkMember Member) const;

	/** Adds each target of each link of a live or unloaded object. */
	void AppendTargetsOf(FAnyId Holder, std::vector<FAnyId>& OutTargets) const;

	/** Takes up the links that the class has gained, also in the objects that it has already. */
	TIdResult<> Follow(FClassState& Class);

	/** Indexes the links of an object that has just got its ids. AbsentSince is when it last had some, or 0. */
	void Bind(FIdObject& Object, std::uint64_t AbsentSince);

	/** For an object that is about to lose its ids, or whose destructor has reached its first link. */
	static void Unbind(FIdObject& Object);

	/** For an object that gets ids without a check of its links: Bind then drops the targets that are not allowed. */
	static void MarkAsLeftover(FIdObject& Object, const FClassState& Class);

	/** The same for an object whose members can no longer be read. It searches all targets. */
	static void Forget(const FClassState& Class, std::span<const FAnyId> Ids);

	/** The property writer's way to a bound link. It does not check the targets. */
	TIdResult<> Write(FIdObject& Object, std::size_t Property, const FIdValue& Value);

	/** The kept store calls these for each record that comes or goes, and around each change of one. */
	void AddRecord(const FKeptObject& Record);
	void RemoveRecord(const FKeptObject& Record);

	TIdResult<> Validate() const;

	// ---- LinkChanges.cpp: what a link may lead to, and the game's own changes.

	/** Checks the links that the game has set in an object which is about to get these ids, or fresh ones if none. */
	TIdResult<> CheckNewcomer(FIdObject& Object, FClassState& Class, EIdGroup Group, std::span<const FAnyId> Ids) const;

	/** Checks a caller's values for an object that has these ids, or is about to get them, or fresh ones if none. */
	TIdResult<> CheckValues(
		const FClass& Class, const FAssignments& Values, EIdGroup Group, std::span<const FAnyId> Ids) const;
	TIdResult<> CheckValue(
		const FFieldInfo& Field, const FIdValue& Value, EIdGroup Group, std::span<const FAnyId> Ids) const;

	TIdResult<> Set(FIdObject& Object, const FClassLink& Link, FRawId Target);
	TIdResult<> Insert(FIdObject& Object, const FClassLink& Link, std::size_t Position, FRawId Target);
	TIdResult<> Remove(FIdObject& Object, const FClassLink& Link, FRawId Target);

	// ---- LinkActions.cpp: what a link does when its target is deleted.

	/** For the ids of an object whose Deleting slots have run. In an epoch, the actions wait. */
	void Act(std::span<const FAnyId> Deleted, FIdSite Site);

	/** For a destructor or a move, where none of the game's code may run. */
	void ActLater(std::span<const FAnyId> Deleted, FIdSite Site);

	bool HasHolders(FAnyId Target) const;

	/** Nothing counts as waiting until an epoch is over. */
	bool HasWaitingActions() const;
	void RunWaitingActions();

	// ---- Parents.cpp: the trees that PartOf links make.

	/** The id that the object's PartOf link holds, or null. */
	FAnyId ParentLinkOf(FAnyId Id) const;
	std::vector<FAnyId> PartsOf(FAnyId Id) const;

	/** Whether one of Ids is From, or a parent of it at any height. */
	bool LeadsUpTo(FAnyId From, std::span<const FAnyId> Ids) const;

	/** The object's id of that type. It is null unless the id is a live or an unloaded object's, or of that type. */
	FAnyId IdAs(FAnyId Id, FIdTypeName Type) const;

private:
	struct FWaitingAction
	{
		FAnyId Target;
		std::optional<FIdSite> Site; ///< Set if the target is known to be deleted. Otherwise that is asked later.
	};

	FLinkTable& TableFor(const FLinkInfo& Info);
	TIdResult<> AddLink(FClassState& Class, std::size_t Property);
	void AddTargets(const FIdObject& Object, const FClassLink& Link);
	static void RemoveTargets(const FIdObject& Object, const FClassLink& Link);
	void Add(FLinkTable& Table, FRawId Target, FRawId Holder);
	void DropStaleTargets(FIdObject& Object, const FClassLink& Link, std::uint64_t AbsentSince) const;

	bool IsGone(FAnyId Id) const;
	TIdResult<> CheckExists(FAnyId Target) const;
	TIdResult<> CheckCanCome(FAnyId Target) const;
	TIdResult<> CheckIsOnServer(FAnyId Parent) const;
	TIdResult<> CheckParent(FAnyId Parent, EIdGroup Group, std::span<const FAnyId> Ids) const;
	TIdResult<> CheckTarget(EIdLink Kind, FAnyId Target, EIdGroup Group, std::span<const FAnyId> Ids) const;
	TIdResult<> CheckChange(const FIdObject& Object, const FClassLink& Link, FRawId NewTarget) const;
	void NoteChange(FIdObject& Object, const FClassLink& Link);

	void ActOnHolders(FAnyId Target, FIdSite Site);
	void ActOnLive(FIdObject& Holder, FLinkTable& Table, FAnyId Target, FIdSite Site);
	void ActOnUnloaded(const FKeptObject& Holder, const FLinkTable& Table, FAnyId Target, FIdSite Site);

	FWorld& World;
	std::vector<std::unique_ptr<FLinkTable>> Tables;
	std::vector<FWaitingAction> Waiting;
};

/** Learns where the class's links lie in its objects. */
void LearnLinkOffsets(FClassState& Class, FIdObject& Example);

/** The link of the class that is indexed in the table, or null. The class can be null too. */
const FClassLink* FindLinkIn(const FClassState* Class, const FLinkTable& Table);

/** The targets that an unloaded object's record holds for a link. */
std::vector<FRawId> TargetsInRecord(const FKeptObject& Record, const FClassLink& Link);
} // namespace Idable::Detail
