#pragma once

// What can happen in a game. An action changes the model first and the machine second, so that an action in one of
// its slots finds the two in agreement. It returns false, and does nothing, if the player cannot do it now.

#include "Run.h"

namespace WholeGame
{
// ---- ObjectActions.cpp

bool SpawnObject(FRun& Run, FPlayer& Player);
bool RegisterChest(FRun& Run, FPlayer& Player);
bool DeleteObject(FRun& Run, FPlayer& Player);
bool TickWorld(FRun& Run, FPlayer& Player);

// ---- ChangeActions.cpp

bool ChangeObject(FRun& Run, FPlayer& Player);
bool ChangeByPath(FRun& Run, FPlayer& Player);
bool ChangeWithRefusedValue(FRun& Run, FPlayer& Player);
bool ChangeWithThrowingSetter(FRun& Run, FPlayer& Player);

// ---- LinkActions.cpp

bool ChangeLink(FRun& Run, FPlayer& Player);

/** The model cannot follow a line of parents through a missing mod's object, or through one that is being deleted. */
bool KnowsAllParentsOf(const FRun& Run, const FPlayer& Player, FAnyId Id);

/** Some links that a new object of this group may have. */
FValues RandomLinks(FRun& Run, const FPlayer& Player, EIdGroup Group);

// ---- AliasActions.cpp

bool NameObject(FRun& Run, FPlayer& Player);

/** Not in the slot of a deletion, where the dying object still has its alias, nor in a client's, which may be joining.
 */
bool AreAliasesSettled(const FRun& Run, const FPlayer& Player);

/** Call it once the server's packets have arrived. */
void FollowServersAliases(FRun& Run, FPlayer& Client);

// ---- TreeActions.cpp

bool CloneTrees(FRun& Run, FPlayer& Player);
bool ExportTrees(FRun& Run, FPlayer& Player);
bool ImportTrees(FRun& Run, FPlayer& Player);
bool ParkTrees(FRun& Run, FPlayer& Player);
bool UnparkTrees(FRun& Run, FPlayer& Player);

// ---- LevelActions.cpp

bool PlaceCamp(FRun& Run, FPlayer& Player);
bool AdoptChest(FRun& Run, FPlayer& Player);
bool UnloadChest(FRun& Run, FPlayer& Player);

// ---- SaveActions.cpp

bool SaveGame(FRun& Run, FPlayer& Player);
bool LoadGame(FRun& Run, FPlayer& Player);

/** Every machine quits and starts again, with or without the mod, and at some point with the patch. */
bool RestartAll(FRun& Run, FPlayer& Player);
void StartMachines(FRun& Run);

// ---- NetworkActions.cpp

bool JoinServer(FRun& Run, FPlayer& Player);
bool LeaveServer(FRun& Run, FPlayer& Player);
bool SendDismissal(FRun& Run, FPlayer& Player);
bool PlayFrames(FRun& Run, FPlayer& Player);

/** The server does many things over several frames, while its clients keep up, lag or stall. */
bool PlayRush(FRun& Run, FPlayer& Player);

/** A client has just those chests of the level that it sees on the server, so that the checksums must agree. */
bool MatchServersLevel(FRun& Run, FPlayer& Player);

/** Plays until the clients have all that the server has done, and moves their models on likewise. */
void DeliverPackets(FRun& Run);

/**
 * Call it before the server loads. Whether a client's links act, and which of its chests are left, depends on the
 * deletions and the snapshots that it has heard of.
 */
void DeliverIfALoadNeedsIt(FRun& Run);

/** For the server's load: its clients get a snapshot, and nothing is hidden any more. */
void ExpectSnapshots(FRun& Run);

// ---- SightActions.cpp: only the server does these.

bool MoveObject(FRun& Run, FPlayer& Player);
bool MakePart(FRun& Run, FPlayer& Player);
bool SetSightRule(FRun& Run, FPlayer& Player);
bool WatchAreas(FRun& Run, FPlayer& Player);
bool AssignTree(FRun& Run, FPlayer& Player);
bool HideOrShow(FRun& Run, FPlayer& Player);
bool SendNews(FRun& Run, FPlayer& Player);
bool StallOrResume(FRun& Run, FPlayer& Player);

void SetFirstRules(FRun& Run);
std::set<FIdArea> RandomAreas(FRun& Run);

/** Tells the server which areas the client watches in the model. */
void TellWatchedAreas(FRun& Run, const FPlayer& Client);

/** Sends a message to one client, or else to all. */
void SendNewsAbout(FRun& Run, FAnyId Unit, EIdDelivery Delivery, const FPlayer* Client);

// ---- Store/StoreActions.cpp, in a build that has Idable::Store.

/** Call it between steps. Now and then the server opens a store, commits, lends a tree out or loses the store. */
void UseStore(FRun& Run);

// ---- Play.cpp

/** The server does one of the actions that clients notice. */
void ActInRush(FRun& Run);

/** Does one of the actions that are allowed in a slot. */
void ActInSlot(FRun& Run, FPlayer& Player);

// ---- Slots.cpp

/** While this lives, the machine's next slot of an event can run something. */
class FSlotScope
{
public:
	FSlotScope(FRun& InRun, FPlayer& InPlayer);
	~FSlotScope();
	FSlotScope(const FSlotScope&) = delete;
	FSlotScope& operator=(const FSlotScope&) = delete;

	/** Now and then, the slot does a random action. Returns whether it will. */
	bool MaybeActIn(EEvent Event);

	/**
	 * A slot for one of the objects that an epoch deletes tries to save, which must be refused. Leave it out if links
	 * wait to act, since what they delete is no part of the epoch.
	 */
	void ExpectBusyWhileDeleting();

	/** So does a setter that a load runs. */
	void ExpectBusyInSetter();

	/** Checks IsRestoring in the next OnRegistered slot. Call it after MaybeActIn. */
	void ExpectRestoring(bool bRestoring);

private:
	FRun& Run;
	FPlayer& Player;
	std::map<EEvent, std::function<void()>> Outer;
};

/** Makes the setter of Gold throw for odd amounts, or stops that, while this lives. */
class FThrowingScope
{
public:
	explicit FThrowingScope(bool bThrows) : bThrewBefore(std::exchange(IUnit::bRefusesOddGold, bThrows)) {}
	~FThrowingScope() { IUnit::bRefusesOddGold = bThrewBefore; }
	FThrowingScope(const FThrowingScope&) = delete;
	FThrowingScope& operator=(const FThrowingScope&) = delete;

private:
	bool bThrewBefore;
};

/** Tries to save while the machine's objects are being replaced. */
void ExpectSaveToBeBusy(FRun& Run, const FPlayer& Player, const FIdSubsystem& Ids);
} // namespace WholeGame
