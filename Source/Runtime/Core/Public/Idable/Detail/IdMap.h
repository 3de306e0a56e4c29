#pragma once

#include <Idable/Detail/Export.h>
#include <Idable/Mixin.h>

#include <array>
#include <bit>
#include <memory>
#include <span>

namespace Idable::Detail
{
class FIdMap;
class FIdPages;
struct FWindowPlan;

/**
 * Consecutive ids. Start and size share a word, so that a lookup reads them at once: the fewer reads it makes, the more
 * lookups the processor can overlap while they wait for memory.
 */
class FIdRange
{
public:
	FIdRange() = default;
	FIdRange(FRawId InStart, FRawId InSize) : Word(std::uint64_t{InSize} << 32U | InStart) {}

	FRawId Start() const { return static_cast<FRawId>(Word); }
	FRawId Size() const { return static_cast<FRawId>(Word >> 32U); }
	bool Holds(FRawId Id) const { return Id - Start() < Size(); }
	bool operator==(const FIdRange&) const = default;

private:
	std::uint64_t Word = 0;
};

/**
 * Where the window of a registry's main group lies, which spares a lookup the table of windows. Unless one group has
 * nearly all ids it is empty, since a branch that goes either way would cost more than the table.
 */
struct FMainWindow
{
	FIdSlot* At(FRawId Id) const { return Slots[Id - Range.Start()]; }
	bool operator==(const FMainWindow&) const = default;

	FIdRange Range;
	FIdSlot* const* Slots = nullptr;
};

/**
 * For each group, an array of pointers over whole pages of its ids. Each function takes any id of the group. There is a
 * table for each member, and no table of structs, so that a lookup needs no step to work out a window's address.
 */
class FGroupWindows
{
public:
	static constexpr std::size_t GroupCount = 256;

	struct FUse
	{
		FRawId Count = 0;
		FRawId InsertsSincePlan = 0; ///< Into the whole group. They pay for the window's next move.
	};

	FIdRange RangeOf(FRawId Id) const { return Ranges[Id >> IdIndexBits]; }
	FIdSlot** SlotsOf(FRawId Id) const { return Slots[Id >> IdIndexBits].get(); }
	const FUse& UseOf(FRawId Id) const { return Uses[Id >> IdIndexBits]; }
	FUse& UseOf(FRawId Id) { return Uses[Id >> IdIndexBits]; }

	bool Hold(FRawId Id) const { return RangeOf(Id).Holds(Id); }

	/** The entry of an id that a window holds. It is null if the id is absent. */
	FIdSlot*& At(FRawId Id) const { return SlotsOf(Id)[Id - RangeOf(Id).Start()]; }

	/** Moves a window, and leaves its entries to the caller. If it needs a new array, this returns the old one. */
	std::unique_ptr<FIdSlot*[]> SetRange(FIdRange Range);

	std::span<const FIdRange> AllRanges() const { return Ranges; }

private:
	std::array<FIdRange, GroupCount> Ranges;
	std::array<std::unique_ptr<FIdSlot*[]>, GroupCount> Slots;
	std::array<FUse, GroupCount> Uses;
};

/** Leads to a registry, which keeps the copy of its main window up to date. Most lookups need nothing else. */
struct FMapShortcut
{
	FMainWindow Main;
	const FIdMap* Map = nullptr;
};

/**
 * Maps ids to objects. Ids are issued in order and die at random, so the older a range of ids, the thinner it is.
 * A pointer therefore lies in one of three places:
 *
 * - its group's window, a plain array over the recent ids, where a lookup is one comparison and one read;
 * - a page of 256, elsewhere;
 * - a short sorted list, where a page would be nearly empty. That bounds the memory per id.
 *
 * A bit for every id gives the order for walks, and answers a miss outside the windows.
 */
class FIdMap
{
public:
	static constexpr FRawId PageSize = 256;

	IDABLE_CORE_API FIdMap();
	IDABLE_CORE_API ~FIdMap();
	FIdMap(const FIdMap&) = delete;
	FIdMap& operator=(const FIdMap&) = delete;

	FIdSlot* Find(FRawId Id) const
	{
		// This is read in every case, so that a loop can keep it in registers, and choose its branch just once.
		const FMainWindow Window = Main;
		if (Window.Range.Size() == 0)
		{
			return FindByGroup(Id);
		}
		if (Window.Range.Holds(Id)) [[likely]]
		{
			return Window.At(Id);
		}
		return FindAnywhere(Id);
	}

	/** The same, for a caller that has tried the main window. */
	FIdSlot* FindByGroup(FRawId Id) const
	{
		if (Windows.Hold(Id)) [[likely]]
		{
			return Windows.At(Id);
		}
		return FindAnywhere(Id);
	}

	/** Makes the shortcut lead here, until another map takes it. A map can have two, and they must outlive it. */
	IDABLE_CORE_API void AddShortcut(FMapShortcut& Shortcut);

	/** Starts to fetch the id's entry from memory, for a change that comes soon. */
	void Prefetch(FRawId Id) const;

	std::size_t Size() const { return Count; }

	/**
	 * Calls Visit(Id, Entry) in id order until it returns false, and returns whether it reached the end. Visit can
	 * change the map. After that it can be given ids that have gone, and must not read an Entry.
	 */
	template <class TVisit>
	IDABLE_INLINE bool ForEach(TVisit Visit) const
	{
		for (FBatch Batch; Gather(Batch);)
		{
			for (std::size_t At = 0, Size = Batch.Size; At < Size; ++At)
			{
				const FRun& Run = Batch.Runs[At];
				FIdSlot* const* const Entries = Run.Entries;
				for (std::uint64_t Bits = Run.Bits; Bits != 0; Bits &= Bits - 1)
				{
					const auto Bit = static_cast<unsigned>(std::countr_zero(Bits));
					if (!Visit(Run.First + Run.Offsets[Bit], Entries + Bit))
					{
						return false;
					}
				}
			}
		}
		return true;
	}

	/** The id must be absent. bNewest says that the next ids will follow it, so room after it is worth having. */
	IDABLE_CORE_API void Insert(FRawId Id, FIdSlot& Slot, bool bNewest);

	/** Does nothing if the id is absent. */
	IDABLE_CORE_API void Remove(FRawId Id);

	/** After many ids have come in no helpful order: moves each window to where it holds the most. */
	IDABLE_CORE_API void FitWindows();

	/** Whether the group has ever had an id here. */
	bool HasUsed(EIdGroup Group) const;

	/** How many ids are found by the fast lookup. */
	IDABLE_CORE_API std::size_t CountInWindows() const;

	IDABLE_CORE_API std::size_t Bytes() const;
	IDABLE_CORE_API bool IsConsistent() const;

private:
	/** For each bit N, the id First + Offsets[N] is present, and its pointer is Entries[N]. */
	struct FRun
	{
		std::uint64_t Bits;
		FIdSlot* const* Entries;
		const std::uint16_t* Offsets;
		FRawId First;
	};

	struct FBatch
	{
		std::uint64_t Next = 0; ///< The id from which Gather goes on.
		std::size_t Size = 0;
		std::array<FRun, 64> Runs;
		std::array<std::uint16_t, 512> Offsets; ///< Copies, since a change to the map can free the originals.
	};

	/** Refills the batch. False at the end. */
	IDABLE_CORE_API bool Gather(FBatch& Batch) const;

	IDABLE_CORE_API IDABLE_PURE FIdSlot* FindAnywhere(FRawId Id) const noexcept;
	void InsertOutside(FRawId Id, FIdSlot& Slot, bool bNewest);
	void RemoveOutside(FRawId Id);

	// IdWindows.cpp decides where the windows lie.
	void ReconsiderWindow(FRawId Inserted, bool bNewest);
	void MoveWindowIfBetter(FRawId Page);
	FWindowPlan PlanAroundOwnIds(FIdRange Window) const;
	void MoveWindow(const FWindowPlan& Plan);
	void ReconsiderMain(FIdRange Changed);
	bool IsOwn(const FMapShortcut* Shortcut) const { return Shortcut && Shortcut->Map == this; }

	FMainWindow Main;
	std::size_t Count = 0;
	std::unique_ptr<FIdPages> Pages;
	FGroupWindows Windows;
	std::array<FMapShortcut*, 2> Shortcuts{}; ///< For the type's name, and for its C++ spelling.
};
} // namespace Idable::Detail
