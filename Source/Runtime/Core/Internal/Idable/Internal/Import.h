#pragma once

// The only way to replace objects, or to bring in objects whose ids this world did not issue.

#include <Idable/Internal/Aliases.h>
#include <Idable/Internal/Tokens.h>
#include <Idable/Internal/View.h>
#include <Idable/Internal/Writer.h>
#include <Idable/Support/Containers.h>

#include <set>

namespace Idable::Detail
{
struct FMadeObject;
struct FTreeRecords;

/** What an import replaces. The kinds that replace something start an epoch. */
enum class EImport : std::uint8_t
{
	Load,      ///< A whole save replaces the Temp and Perm groups, and the state of the placed objects.
	LocalLoad, ///< A client's save replaces TempLocal and PermLocal.
	Snapshot,  ///< A server replaces the Sync groups and what is replicated of placed objects. The world is a replica.
	Update,    ///< A server's changes replace nothing.
	Leave,     ///< All that came from a server goes, and the world is its own authority again.
	Copy,      ///< A clone or an imported export replaces nothing, and can run inside a slot.
	Unpark,    ///< Parked objects come back, and replace nothing.
	Claim,     ///< A store's objects arrive on ids that are elsewhere, and replace nothing.
};

/** An object as a save or a server names it. */
struct FArrival
{
	FIdTypeName ClassName;
	const FClass* Class = nullptr; ///< Null if this build does not declare it.
	std::vector<FAnyId> Ids{};     ///< All in one group. The class can have gained or lost a type since.
	bool bSpawned = false;
	FDataVersions Versions{}; ///< Of a saved object's values. A server's are always current.
	std::string Alias{};      ///< Empty if it has none. A server's objects get theirs through UpdateAlias.
	EAliasStanding AliasStanding = EAliasStanding::Active; ///< In the world that it comes from.
	std::optional<FNameId> ParkedUnder{};
};

/** A record on its way into a live object. */
struct FIncomingState
{
	FKeptObject Record;
	std::vector<std::string> SetByMigration{}; ///< The properties that take their value even if they are NotSaved.
	bool bRefused = false;                     ///< It could not be migrated, so it is only written back.
};

/** What an import has to know before it changes anything. */
struct FImportPlan
{
	EImport Kind = EImport::Update;
	std::string_view Action; ///< For the refusal: "load a save".
	FIdSite Site;            ///< What Why says of the objects that the import deletes.

	std::span<const FArrival> Placed{};  ///< The objects of Base and the packages that an epoch is going to bring.
	std::span<const FAnyId> Dead{};      ///< The placed ids that a save holds as deleted.
	std::span<const FAnyId> Counters{};  ///< The last id of each of a save's counters.
	const FTokenRuns* Tokens = nullptr;  ///< Which worlds have issued the ids of a save.
	const FIdCatalog* Catalog = nullptr; ///< The world's catalog, with stand-ins for the names that it lacked.

	std::set<std::string>* Warnings = nullptr; ///< Collects the warnings, one for each class or property.
	bool bLogsWarnings = true;                 ///< Whether those that are not in Warnings yet are logged.
};

/**
 * One import, from the check that the world is idle to the delivery of its events. Run takes the steps in order:
 *
 * 1. It starts the epoch, if the kind has one, and puts the placed objects that do not arrive back as the level had
 *    them.
 * 2. It calls Bring, in which the caller hands over the objects. A saved or a server's object that cannot be made
 *    is kept as unloaded. Trees arrive whole or not at all.
 * 3. After an epoch, it brings back the game's objects that nobody hides any longer. It runs the setters, now that
 *    every reference resolves, and seals the counters.
 * 4. It fires OnReset, and then OnRegistered and OnChanged.
 */
class FImport
{
public:
	/** Fails with Busy inside a slot, a walk, a method or another import. */
	IDABLE_CORE_API static TIdResult<> CheckIdle(const FIdSubsystem& Ids, std::string_view Action);

	/** Fails with Busy, and changes nothing, unless the world is idle. For a Copy it only has to be whole. */
	IDABLE_CORE_API static TIdResult<> Run(
		FIdSubsystem& Ids, const FImportPlan& Plan, const std::function<void(FImport&)>& Bring = {});

	/** For an engine that replicates objects by itself: its server still has this id, so it can be adopted again. */
	IDABLE_CORE_API static void ReviveServersId(FIdSubsystem& Ids, FAnyId Id);

	/** For the same: these ids have ended here, but their server has not said so. They count as not received. */
	IDABLE_CORE_API static void ForgetServersIds(FIdSubsystem& Ids, std::span<const FAnyId> Ended);

	FImport(const FImport&) = delete;
	FImport& operator=(const FImport&) = delete;

	/** Reads one object's values. It may write into InPlace, if that is not null, and returns the other values. */
	using FSavedValues = std::function<FIdRecord(FIdObject* InPlace)>;

	/**
	 * Makes a saved object, gives its state to the placed object that is here, or keeps it as unloaded. Its values are
	 * migrated unless it stays unloaded. In a claim, all of its ids must be elsewhere.
	 */
	IDABLE_CORE_API void BringSaved(const FArrival& Arrival, const FSavedValues& ReadValues);

	/**
	 * Makes room for a server's object, and brings back the game's own, makes one or reserves its ids. Its values
	 * follow through Update.
	 */
	IDABLE_CORE_API void BringReplicated(const FArrival& Arrival);

	/** The object that can take the server's values for the class in place, or null if it is not here. */
	IDABLE_CORE_API FIdObject* FindReplica(FAnyId Id, const FClass& Class) const;

	/**
	 * Gives a live or unloaded object the server's values that were not written in place. Changed lists the properties
	 * for OnChanged, which is not fired for an object that this import has made or brought back.
	 */
	IDABLE_CORE_API void Update(
		FAnyId Id, const FClass& Class, std::span<const std::size_t> Changed, FAssignments Values);

	/**
	 * Puts the Private properties of a live or unloaded object back to what a client has that was never sent them.
	 * OnChanged fires for those that change. A later Update wins. It does nothing to an object that this import has
	 * made.
	 */
	IDABLE_CORE_API void ResetPrivateValues(FAnyId Id, const FClass& Class);

	/** Gives a live or unloaded object the server's alias for it, which is empty if it has none. */
	IDABLE_CORE_API void UpdateAlias(FAnyId Id, std::string_view Alias);

	/** The server has deleted the object. Returns false if it was neither alive nor unloaded here. */
	IDABLE_CORE_API bool Delete(FAnyId Id);

	/**
	 * The server hides the object, or has unloaded it. The game's own object is out of sight until BringReplicated, and
	 * so is one that adopts the id meanwhile.
	 */
	IDABLE_CORE_API void Hide(FAnyId Id);

	/** Makes a copy of each record under fresh ids, sets its values, and returns the copies' first ids in order. */
	TIdResult<std::vector<FAnyId>> BringCopies(FTreeRecords Trees, const FIdRecord& RootValues);

	/** Makes the parked spawned objects among these again, and returns how many it has made. */
	TIdResult<std::size_t> BringParked(std::span<const FAnyId> FirstIds);

private:
	/** A saved object whose setters wait for step 3. */
	struct FPendingRestore
	{
		FAnyId Id;
		FIncomingState Saved;
	};

	/** A server's values that wait for step 3. */
	struct FPendingUpdate
	{
		FAnyId Id;
		FAssignments Values;
		bool bComingBack = false;
		std::optional<EChangeNotes>
			NotesOfReset{}; ///< Set if they are defaults, which are written only if they differ.
	};

	/** What had the ids of a server's object before it arrived. */
	struct FFormerHolder
	{
		bool bKnown = false;
		bool bNeedsMaking = false; ///< The client's level will not bring the object, even if the server's has.
		bool bGamesOwn = false;    ///< It was the game's own object of the same class, so only that may take its place.
		FIdRecord OwnValues{};     ///< What the game's object left of its properties that are not replicated.
	};

	FImport(FWorld& InWorld, const FImportPlan& InPlan);

	void StartEpoch();
	void RemakeOwnLevel();
	void ResetLevel();
	void BringBackLevel();
	void Finish();
	void Restore(FPendingRestore& Pending);
	void Warn(const std::string& Subject, std::string_view Text);
	void WarnOfClass(const FArrival& Arrival, std::string_view Text);
	void WarnOfRefusal(const FKeptObject& Record, std::string_view Outcome, const FIdError& Cause);
	FValueWarning ValueWarningFor(FIdTypeName Class);

	void BringAlias(const FArrival& Arrival, FAnyId Id);
	void SettleAliases();

	bool HasCurrentVersions(const FArrival& Arrival);
	void BringOtherVersion(const FArrival& Arrival, FIdRecord Values);
	FIdObject* MakeSaved(const FArrival& Arrival);
	FIdObject* FindPresent(const FArrival& Arrival);
	bool CanMakeSaved(const FArrival& Arrival);
	TIdResult<FIdObject&> Make(const FArrival& Arrival, bool bComingBack);
	TIdResult<FMadeObject> Construct(const FClass& Class, FAnyId ComingBackAs);
	void ArrangeIdsOfMade(const FArrival& Arrival, FMadeObject& Made);
	void UnloadPresent(const FArrival& Parked);
	bool ArrangeIds(const FArrival& Arrival, const FClass& Class);
	void KeepSaved(const FArrival& Arrival, FKeptObject Record);
	FFormerHolder MakeRoomFor(const FArrival& Arrival);
	void DropServersValues(FAnyId Id);
	bool IsComingBack(FAnyId Id) const;
	bool HasBrought(const FIdObject& Object) const;
	void ResetKeptPrivateValues(FAnyId Id, const FClass& Class);

	FWorld& World;
	const FImportPlan& Plan;
	std::uint64_t BringingSince = 0;        ///< The clock's reading at the start of step 2.
	std::vector<FAnyId> Arranged;           ///< The ids for the object that is being made, in its class's order.
	FAnyId ComingBack;                      ///< The latest of the server's objects, if this world has known it before.
	const FClass* VersionedClass = nullptr; ///< The class of the latest saved object that could be made.
	FDataVersions VersionsOfClass;          ///< The current versions of that class.
	std::vector<FPendingRestore> Restores;
	std::vector<FPendingUpdate> Updates;
	std::vector<FAnyId> AliasClaimants; ///< The objects whose aliases this import can have left inactive.
	boost::unordered_flat_set<FAnyId> ArrivingPlacedIds;
	boost::unordered_flat_set<FAnyId> Matched; ///< The placed objects that have been given a saved state.
	std::set<std::string> Warned;
};
} // namespace Idable::Detail
