#pragma once

// A client is some frames behind its server, so each of the server's ticks writes down what that frame entitles the
// client to. Whatever arrives is checked against that.

#include "Expected.h"

#include <deque>

namespace WholeGame
{
/** The values that are followed on their way. No two changes give any of them the same value. */
struct FTraces
{
	int Health = 0; ///< It can change with no mark, so a message does not rely on it.
	int Mood = 0;
	int Savings = 0;
	std::string Orders{};

	bool operator==(const FTraces&) const = default;
};

FTraces TracesOf(const FValues& Values);

/** A message that the server has sent in this frame. */
struct FSentNews
{
	int Serial = 0;
	FAnyId Unit;
	EIdDelivery Delivery = EIdDelivery::Reliable;
	bool bToAll = false;
	std::set<EIdPeer> Receivers{};
	std::optional<std::map<FAnyId, FTraces>> World{}; ///< The live objects then. In a deletion, the model is ahead.
	bool bUnitWasUnloadedSince = false;
};

/** What has happened on the server since its last tick. */
struct FServerFrame
{
	std::set<FAnyId> AtStart{};                      ///< The live and the unloaded objects.
	std::set<FAnyId> Unloaded{};                     ///< At any moment of it.
	std::map<FAnyId, std::vector<FTraces>> Traces{}; ///< All that each object has had.
	std::map<FAnyId, FExpectedPlace> PlacesAtStart{};
	std::vector<FSentNews> News{};
	bool bSetsRule = false;
};

/** What a client must have of one object at some moment. */
struct FDueState
{
	bool bAlive = true;
	FTraces Traces{};
	std::optional<ESight> Sight{}; ///< Nothing if it has changed in that frame.
};

struct FDueNews
{
	int Serial = 0;
	std::map<FAnyId, FDueState> Objects{};
};

struct FLedger
{
	bool bAwaitsSnapshot = false;
	FView View{}; ///< As of the server's last tick.

	// What it may be shown, since it was last at rest:
	std::map<FAnyId, std::set<int>> PublicNumbers{};
	std::map<FAnyId, std::set<int>> Savings{};
	std::set<std::string> Orders{};

	// What it must be shown:
	std::deque<FDueNews> DueNews{};
	std::map<FAnyId, FDueState> LastValues{}; ///< For the Deleting slot, of those that it has not yet run for.
	std::set<FAnyId> NeverOutOfSight{};       ///< Since it was last at rest.
	std::set<FAnyId> Seen{};                  ///< In this epoch.

	/** The unreliable messages that it may hear, and the reliable ones that may wait for their unit or be dropped. */
	std::set<int> PossibleNews{};
};
} // namespace WholeGame
