#pragma once

#include "Ids/Spares.h"
#include "Ids/ThinPages.h"

#include <Idable/Support/Containers.h>

#include <bit>
#include <functional>

namespace Idable::Detail
{
/** All of an FIdMap but its windows: a bit for every id, and the pointers of those that no window covers. */
class FIdPages
{
public:
	static constexpr FRawId PageSize = FIdMap::PageSize;
	static constexpr FRawId ChunkSize = FThinPages::PageCount * PageSize;
	static constexpr std::uint64_t EndOfIds = std::uint64_t{~FRawId{0}} + 1;

	// A page with fewer ids than FewestInArray gives up its array, so a page costs at most PageSize / FewestInArray
	// pointers per id. It gets one only at EnoughForArray, so that one object cannot flip it to and fro.
	static constexpr FRawId FewestInArray = 8;
	static constexpr FRawId EnoughForArray = 16;

	/** The ids of neighbouring pages that have no array. */
	struct FThinStretch
	{
		std::span<const std::uint16_t> Offsets; ///< From the start of their chunk.
		FIdSlot* const* Entries = nullptr;
		FRawId Length = 0; ///< The range of ids that the pages cover.
	};

	FIdPages();
	~FIdPages();

	static FRawId PageOf(FRawId Id) { return Id - Id % PageSize; }
	static FRawId ChunkStartOf(FRawId Id) { return Id - Id % ChunkSize; }

	// ---- Which ids there are.

	const std::uint64_t& BitsAt(FRawId Id) const { return ChunkOf(Id)->Bits[Id % ChunkSize / 64]; }
	bool Has(FRawId Id) const { return (BitsAt(Id) >> Id % 64 & 1U) != 0; }
	FRawId CountInPage(FRawId Id) const { return ChunkOf(Id)->Counts[PageInChunk(Id)]; }
	FRawId CountInGroup(FRawId Id) const { return GroupOf(Id).Count; }
	bool HasUsed(EIdGroup Group) const { return Groups[static_cast<std::size_t>(Group)] != &EmptyGroup(); }

	/** The first page from this one on that has an id, or EndOfIds. */
	std::uint64_t NextPage(std::uint64_t First) const;

	/** The last page of the range that has an id, or else its first. */
	FRawId LastPageIn(FRawId First, FRawId Size) const;

	/** Sets an id's bit. */
	void Mark(FRawId Id)
	{
		IDABLE_ASSERT(!Has(Id));
		if (ChunkOf(Id)->Count == 0) [[unlikely]]
		{
			AddChunk(Id);
		}
		FGroup& Group = GroupOf(Id);
		FChunk& Chunk = *ChunkOf(Id);
		Chunk.Bits[Id % ChunkSize / 64] |= std::uint64_t{1} << Id % 64;
		++Chunk.Counts[PageInChunk(Id)];
		++Chunk.Count;
		++Group.Count;
	}

	/** Clears the bit of an id whose pointer is not stored here. */
	void Unmark(FRawId Id)
	{
		IDABLE_ASSERT(Has(Id));
		FGroup& Group = GroupOf(Id);
		FChunk& Chunk = *ChunkOf(Id);
		Chunk.Bits[Id % ChunkSize / 64] &= ~(std::uint64_t{1} << Id % 64);
		--Chunk.Counts[PageInChunk(Id)];
		--Chunk.Count;
		--Group.Count;
		if (Chunk.Count == 0) [[unlikely]]
		{
			RemoveChunk(Id);
		}
	}

	// ---- The pointers that are stored here.

	/** Stores the pointer of an id that has just been marked. */
	void Store(FRawId Id, FIdSlot* Slot);

	void UnmarkAndDrop(FRawId Id);

	FIdSlot* Load(FRawId Id) const
	{
		IDABLE_ASSERT(Has(Id));
		if (const FPage* const Page = PageAt(Id))
		{
			return (*Page)[Id % PageSize];
		}
		return ChunkOf(Id)->Thin.Load(Id % ChunkSize);
	}

	/** A page's array, or null if it has none. */
	FIdSlot* const* EntriesOf(FRawId First) const { return PageAt(First) ? PageAt(First)->data() : nullptr; }

	/** As many whole pages as have at most Most ids. The first must have ids here, and no array. */
	FThinStretch ThinStretchFrom(FRawId First, std::size_t Most) const;

	/** Takes over the pointers of a whole page, from an array of PageSize. */
	void StorePage(FRawId First, FIdSlot* const* Slots);

	/** Moves a page's pointers out, into an array of PageSize. */
	void ReleasePage(FRawId First, FIdSlot** OutSlots);

	std::size_t Bytes() const;

	/** Whether the counts match the bits, and exactly the ids outside the windows are stored. */
	bool IsConsistent(const std::function<bool(FRawId)>& IsInWindow) const;

private:
	using FPage = std::array<FIdSlot*, PageSize>; ///< Only entries whose bit is set mean anything.

	struct FChunk
	{
		FRawId Count = 0;
		std::array<std::uint16_t, FThinPages::PageCount> Counts{};
		std::array<std::uint64_t, ChunkSize / 64> Bits{};
		std::array<FPage*, FThinPages::PageCount> Pages{};
		FThinPages Thin;
	};

	struct FGroup
	{
		FRawId Count = 0;
		std::array<FChunk*, (MaxIdIndex + 1) / ChunkSize> Chunks{};
	};

	static FGroup& EmptyGroup();
	static FChunk& EmptyChunk();

	static FRawId PageInChunk(FRawId Id) { return Id % ChunkSize / PageSize; }
	FGroup& GroupOf(FRawId Id) const { return *Groups[Id >> IdIndexBits]; }
	FChunk*& ChunkOf(FRawId Id) const { return GroupOf(Id).Chunks[(Id & MaxIdIndex) / ChunkSize]; }
	FPage*& PageAt(FRawId Id) const { return ChunkOf(Id)->Pages[PageInChunk(Id)]; }

	template <class TVisit>
	void ForEachInPage(FRawId First, TVisit Visit) const;

	void AddChunk(FRawId Id);
	void RemoveChunk(FRawId Id);
	bool IsPageConsistent(FRawId First, bool bInWindow) const;

	/** Unused groups and chunks point to shared empty ones, so that a lookup checks no bound. */
	std::array<FGroup*, 256> Groups{};
	std::vector<std::unique_ptr<FGroup>> UsedGroups;
	boost::container::flat_set<FRawId> ChunkStarts;
	TSpares<FPage> SparePages;
	TSpares<FChunk> SpareChunks;
};
} // namespace Idable::Detail
