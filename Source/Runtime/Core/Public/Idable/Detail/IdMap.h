#pragma once

#include <Idable/Detail/Export.h>
#include <Idable/Mixin.h>

#include <array>
#include <bit>
#include <memory>

namespace Idable::Detail
{
class FIdPages;

/**
 * Maps ids to objects. Ids are issued in order and die at random, so the older a range of ids, the thinner it is.
 * A pointer therefore lies in one of three places:
 *
 * - the window, a plain array over the recent ids of the fullest group, where a lookup is one comparison and one read;
 * - a page of 256, elsewhere;
 * - a hash map, where a page would be nearly empty. That bounds the memory per id.
 *
 * A bit for every id gives the order for walks, and answers a miss outside the window.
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
		FIdSlot* const* const Slots = Window.get();
		if (InWindow(Id)) [[likely]]
		{
			return Slots[Id - WindowStart];
		}
		return FindOutside(Id);
	}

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
				for (auto [Bits, Entries, First] = Batch.Runs[At]; Bits != 0; Bits &= Bits - 1)
				{
					const auto Offset = static_cast<FRawId>(std::countr_zero(Bits));
					if (!Visit(First + Offset, Entries + Offset))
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

	/** Whether the group has ever had an id here. */
	bool HasUsed(EIdGroup Group) const;

	std::size_t Bytes() const;
	IDABLE_CORE_API bool IsConsistent() const;

private:
	/** For each bit N, the id First + N is present, and its pointer is Entries[N]. */
	struct FRun
	{
		std::uint64_t Bits;
		FIdSlot* const* Entries;
		FRawId First;
	};

	struct FBatch
	{
		std::uint64_t Next = 0; ///< The id from which Gather goes on.
		std::size_t Size = 0;
		std::array<FRun, 128> Runs;
	};

	/** Refills the batch. False at the end. */
	IDABLE_CORE_API bool Gather(FBatch& Batch) const;

	bool InWindow(FRawId Id) const { return Id - WindowStart < WindowSize; }
	IDABLE_CORE_API IDABLE_PURE FIdSlot* FindOutside(FRawId Id) const noexcept;

	/** Fits the window to the live ids behind this page of ids, with room ahead. */
	void MoveWindow(FRawId NewestPage);

	FRawId WindowStart = 0;
	FRawId WindowSize = 0;
	std::unique_ptr<FIdSlot*[]> Window; ///< Null where an id is absent.
	std::size_t WindowCount = 0;
	std::size_t Count = 0;
	std::unique_ptr<FIdPages> Pages;
};
} // namespace Idable::Detail
