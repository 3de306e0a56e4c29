#include <Idable/Detail/IdMap.h>

#include "Ids/IdPages.h"
#include "Ids/IdWindows.h"
#include "Support/Cache.h"

#include <algorithm>

namespace Idable::Detail
{
namespace
{
constexpr FRawId IdsInRun = 64;
constexpr FRawId InsertsBetweenCountsOfGroups = 32;

/** The offsets of a run of neighbours: 0, 1, 2 and so on. */
constexpr std::array<std::uint16_t, IdsInRun> ConsecutiveOffsets = []
{
	std::array<std::uint16_t, IdsInRun> Offsets{};
	for (std::size_t At = 0; At < Offsets.size(); ++At)
	{
		Offsets[At] = static_cast<std::uint16_t>(At);
	}
	return Offsets;
}();
} // namespace

FIdMap::FIdMap() : Pages(std::make_unique<FIdPages>()) {}

FIdMap::~FIdMap() = default;

void FIdMap::AddShortcut(FMapShortcut& Shortcut)
{
	const auto Free = std::find(Shortcuts.begin(), Shortcuts.end(), nullptr);
	IDABLE_ASSERT(Free != Shortcuts.end());
	*Free = &Shortcut;
	Shortcut = {Main, this};
}

FIdSlot* FIdMap::FindAnywhere(FRawId Id) const noexcept
{
	if (!Pages->Has(Id))
	{
		return nullptr;
	}
	if (Windows.Hold(Id))
	{
		return Windows.At(Id);
	}
	return Pages->Load(Id);
}

void FIdMap::Prefetch(FRawId Id) const
{
	if (Windows.Hold(Id))
	{
		FetchIntoCache(static_cast<const void*>(&Windows.At(Id)));
	}
	FetchIntoCache(&Pages->BitsAt(Id));
}

void FIdMap::Insert(FRawId Id, FIdSlot& Slot, bool bNewest)
{
	FGroupWindows::FUse& Use = Windows.UseOf(Id);
	++Count;
	++Use.InsertsSincePlan;
	Pages->Mark(Id);
	if (!Windows.Hold(Id)) [[unlikely]]
	{
		InsertOutside(Id, Slot, bNewest);
		return;
	}
	Windows.At(Id) = &Slot;
	++Use.Count;
	if (Use.InsertsSincePlan % InsertsBetweenCountsOfGroups == 0) [[unlikely]]
	{
		ReconsiderMain(Windows.RangeOf(Id));
	}
}

IDABLE_NOINLINE void FIdMap::InsertOutside(FRawId Id, FIdSlot& Slot, bool bNewest)
{
	Pages->Store(Id, &Slot);
	ReconsiderWindow(Id, bNewest);
}

void FIdMap::Remove(FRawId Id)
{
	const FIdRange Window = Windows.RangeOf(Id);
	if (!Window.Holds(Id)) [[unlikely]]
	{
		RemoveOutside(Id);
		return;
	}
	if (!Pages->Has(Id)) [[unlikely]]
	{
		return;
	}
	FGroupWindows::FUse& Use = Windows.UseOf(Id);
	Windows.At(Id) = nullptr;
	--Use.Count;
	--Count;
	Pages->Unmark(Id);
	if (IsSparseWindow(Window.Size(), Use.Count)) [[unlikely]]
	{
		MoveWindow(PlanAroundOwnIds(Window));
	}
}

IDABLE_NOINLINE void FIdMap::RemoveOutside(FRawId Id)
{
	if (Pages->Has(Id))
	{
		--Count;
		Pages->UnmarkAndDrop(Id);
	}
}

bool FIdMap::Gather(FBatch& Batch) const
{
	std::size_t Size = 0;
	std::size_t OffsetsUsed = 0;
	std::uint64_t Next = Batch.Next;
	while (Size + PageSize / IdsInRun <= Batch.Runs.size() && OffsetsUsed + IdsInRun <= Batch.Offsets.size())
	{
		Next = Pages->NextPage(Next);
		if (Next >= FIdPages::EndOfIds)
		{
			break;
		}
		const auto First = static_cast<FRawId>(Next);
		FIdSlot* const* const Entries = Windows.Hold(First) ? &Windows.At(First) : Pages->EntriesOf(First);
		if (Entries)
		{
			for (FRawId Offset = 0; Offset < PageSize; Offset += IdsInRun)
			{
				// An empty run is written too, and then overwritten. That avoids a branch that is hard to predict.
				const std::uint64_t Bits = Pages->BitsAt(First + Offset);
				Batch.Runs[Size] = {Bits, Entries + Offset, ConsecutiveOffsets.data(), First + Offset};
				Size += Bits != 0 ? 1U : 0U;
			}
			Next += PageSize;
			continue;
		}

		const FIdPages::FThinStretch Thin = Pages->ThinStretchFrom(First, IdsInRun);
		std::uint16_t* const Offsets = &Batch.Offsets[OffsetsUsed];
		std::copy(Thin.Offsets.begin(), Thin.Offsets.end(), Offsets);
		OffsetsUsed += Thin.Offsets.size();
		const std::uint64_t OneBitEach = ~std::uint64_t{0} >> (IdsInRun - Thin.Offsets.size());
		Batch.Runs[Size++] = {OneBitEach, Thin.Entries, Offsets, FIdPages::ChunkStartOf(First)};
		Next += Thin.Length;
	}
	Batch.Next = Next;
	Batch.Size = Size;
	return Size != 0;
}

bool FIdMap::HasUsed(EIdGroup Group) const
{
	return Pages->HasUsed(Group);
}

std::size_t FIdMap::CountInWindows() const
{
	std::size_t Total = 0;
	for (const FIdRange Window : Windows.AllRanges())
	{
		if (Window.Size() != 0)
		{
			Total += Windows.UseOf(Window.Start()).Count;
		}
	}
	return Total;
}

std::size_t FIdMap::Bytes() const
{
	std::size_t Total = sizeof(*this) + Pages->Bytes();
	for (const FIdRange Window : Windows.AllRanges())
	{
		Total += Window.Size() * sizeof(void*);
	}
	return Total;
}

bool FIdMap::IsConsistent() const
{
	if (!Pages->IsConsistent([this](FRawId Id) { return Windows.Hold(Id); }))
	{
		return false;
	}
	const auto IsStale = [this](const FMapShortcut* Shortcut) { return IsOwn(Shortcut) && Shortcut->Main != Main; };
	if (std::any_of(Shortcuts.begin(), Shortcuts.end(), IsStale))
	{
		return false;
	}
	std::size_t Total = 0;
	std::array<FRawId, FGroupWindows::GroupCount> Windowed{};
	const bool bAllHavePointers = ForEach(
		[&](FRawId Id, FIdSlot* const* Entry)
		{
			++Total;
			if (Windows.Hold(Id))
			{
				++Windowed[Id >> IdIndexBits];
			}
			return *Entry != nullptr && *Entry == Find(Id);
		});
	for (FRawId Group = 0; Group < Windowed.size(); ++Group)
	{
		const FRawId First = Group << IdIndexBits;
		const std::span<FIdSlot* const> Slots(Windows.SlotsOf(First), Windows.RangeOf(First).Size());
		const auto Vacant = static_cast<FRawId>(std::count(Slots.begin(), Slots.end(), nullptr));
		if (Windows.UseOf(First).Count != Windowed[Group] || Vacant + Windowed[Group] != Slots.size())
		{
			return false;
		}
	}
	return bAllHavePointers && Total == Count;
}
} // namespace Idable::Detail
