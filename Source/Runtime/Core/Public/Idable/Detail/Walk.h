#pragma once

#include <Idable/Detail/IdMap.h>

#include <type_traits>

namespace Idable::Detail
{
struct FWorld;

/** Visits a registry in batches. While nothing changes, that is a loop over an array of pointers. */
class FWalk
{
public:
	IDABLE_CORE_API FWalk(FWorld& InWorld, const FIdMap& InMap);
	IDABLE_CORE_API ~FWalk();
	FWalk(const FWalk&) = delete;
	FWalk& operator=(const FWalk&) = delete;

	/** Calls Visit(Convert(Slot)) until it returns false, if it returns anything. Returns whether it reached the end.
	 */
	template <class TConvert, class TVisit>
	bool Run(TConvert Convert, TVisit& Visit)
	{
		const std::uint64_t* const Now = Clock;
		const std::uint64_t Unchanged = Quiet;
		while (Map.Gather(Batch))
		{
			for (std::size_t At = 0, Size = Batch.Size; At < Size; ++At)
			{
				FIdSlot* Slot = Batch.Slots[At];
				if (*Now != Unchanged && !(Slot = Recheck(Batch.Ids[At]))) [[unlikely]]
				{
					continue;
				}
				if constexpr (std::is_void_v<decltype(Visit(*Convert(Slot)))>)
				{
					Visit(*Convert(Slot));
				}
				else if (!Visit(*Convert(Slot)))
				{
					return false;
				}
			}
		}
		return true;
	}

private:
	/** Where the object is now, unless it was deleted or is younger than the walk. */
	IDABLE_CORE_API FIdSlot* Recheck(FRawId Id) const;

	FWorld& World;
	const FIdMap& Map;
	const std::uint64_t* Clock;
	std::uint64_t Start;
	std::uint64_t Quiet; ///< The clock's reading at which no object needs a second look.
	FIdMap::FBatch Batch;
};
} // namespace Idable::Detail
