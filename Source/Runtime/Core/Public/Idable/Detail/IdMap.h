#pragma once

#include <Idable/Detail/Export.h>
#include <Idable/Mixin.h>

#include <array>
#include <memory>

namespace Idable::Detail
{
/**
 * Maps ids to objects: a bit for each id says whether it is there, and pages of pointers say where.
 *
 * Ids are issued in order and die at random, so old pages thin out. A page that falls below ThinPage objects is freed
 * and they move to a hash map, which bounds the memory per id. A miss reads the bits alone.
 */
class FIdMap
{
public:
	static constexpr FRawId PageSize = 256;
	static constexpr FRawId ChunkSize = 16384;

	/** Ids and their objects, in order. */
	struct FBatch
	{
		static constexpr std::size_t Capacity = 2 * std::size_t{PageSize};
		std::uint64_t Next = 0; ///< The id from which Gather goes on.
		std::size_t Size = 0;
		std::array<FRawId, Capacity> Ids;
		std::array<FIdSlot*, Capacity> Slots;
	};

	IDABLE_CORE_API FIdMap();
	IDABLE_CORE_API ~FIdMap();
	FIdMap(const FIdMap&) = delete;
	FIdMap& operator=(const FIdMap&) = delete;

	FIdSlot* Find(FRawId Id) const
	{
		const FChunk& Chunk = *ChunkOf(Id);
		if ((Chunk.Bits[Id % ChunkSize / 64] >> Id % 64 & 1U) == 0)
		{
			return nullptr;
		}
		if (const FPage* const Page = Chunk.Pages[Id % ChunkSize / PageSize]) [[likely]]
		{
			return (*Page)[Id % PageSize];
		}
		return FindSpilled(Id);
	}

	std::size_t Size() const { return Count; }

	/** Refills the batch. False at the end. */
	IDABLE_CORE_API bool Gather(FBatch& Batch) const;

	/** The id must be absent. bNewest says that the next ids will follow it, so its page is worth having. */
	IDABLE_CORE_API void Insert(FRawId Id, FIdSlot& Slot, bool bNewest);

	/** Does nothing if the id is absent. */
	IDABLE_CORE_API void Remove(FRawId Id);

	/** Whether the group has ever had an id here. */
	bool HasUsed(EIdGroup Group) const { return Groups[static_cast<std::size_t>(Group)] != &EmptyGroup(); }

	std::size_t Bytes() const;
	IDABLE_CORE_API bool IsConsistent() const;

private:
	using FPage = std::array<FIdSlot*, PageSize>; ///< Only entries whose bit is set mean anything.

	struct FChunk
	{
		std::array<FPage*, ChunkSize / PageSize> Pages{};
		std::array<std::uint64_t, ChunkSize / 64> Bits{};
		std::array<std::uint16_t, ChunkSize / PageSize> Counts{};
		FRawId Count = 0;
	};

	struct FGroup
	{
		std::array<FChunk*, (MaxIdIndex + 1) / ChunkSize> Chunks{};
		FRawId NewestPage = 0; ///< The first id of the page that is being filled.
	};

	struct FStorage;

	FChunk*& ChunkOf(FRawId Id) const { return Groups[Id >> IdIndexBits]->Chunks[(Id & MaxIdIndex) / ChunkSize]; }
	static FGroup& EmptyGroup();
	static FChunk& EmptyChunk();

	template <class TVisit>
	static void ForEachInPage(const FChunk& Chunk, FRawId First, TVisit Visit);

	IDABLE_CORE_API FIdSlot* FindSpilled(FRawId Id) const;
	void MakePage(FChunk& Chunk, FRawId First);
	void SpillIfThin(FChunk& Chunk, FRawId First);

	/** Unused groups and chunks point to shared empty ones, so that Find checks no bound. */
	std::array<FGroup*, 256> Groups;
	std::size_t Count = 0;
	std::unique_ptr<FStorage> Storage;
};
} // namespace Idable::Detail
