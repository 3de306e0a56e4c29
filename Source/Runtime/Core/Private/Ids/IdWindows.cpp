// Where each group's window lies. It follows the newest ids. Where no id is the newest, as in a level, a load or a
// claim, it goes to where it holds the most.

#include "Ids/IdWindows.h"

#include "Ids/IdPages.h"

#include <algorithm>
#include <cstring>

namespace Idable::Detail
{
namespace
{
// A window has two parts: its history, which reaches back from its last page with an id, and room ahead for the next
// ids. Each has a budget, in quarters of a pointer for each live id in the window. Under steady churn the history holds
// 99% of the objects, and the room ahead sets how often the window slides.
constexpr std::size_t HistoryQuarters = 19;
constexpr std::size_t AheadQuarters = 6;
constexpr std::size_t LeastAhead = 1024;

/** The longest history that ends with the page Last and is within budget. */
FWindowPlan PlanHistory(const FIdPages& Pages, FRawId Last)
{
	constexpr FRawId PageSize = FIdMap::PageSize;
	const auto IsWithinBudget = [Last](FRawId Page, std::size_t Live)
	{ return std::size_t{Last - Page} * 4 <= Live * HistoryQuarters; };
	const FRawId InGroup = Pages.CountInGroup(Last);

	FWindowPlan History{Last, PageSize, Pages.CountInPage(Last)};
	FRawId Seen = History.Count;
	for (FRawId Page = Last; (Page & MaxIdIndex) != 0 && Seen < InGroup && IsWithinBudget(Page, InGroup);)
	{
		Page -= PageSize;
		Seen += Pages.CountInPage(Page);
		if (Pages.CountInPage(Page) != 0 && IsWithinBudget(Page, Seen))
		{
			History = {Page, Last - Page + PageSize, Seen};
		}
	}
	return History;
}

/** That history, with room ahead. Its count is the history's. */
FWindowPlan PlanWindow(const FIdPages& Pages, FRawId Last, FRawId CurrentSize)
{
	const FWindowPlan History = PlanHistory(Pages, Last);
	const std::size_t AheadInBudget = std::min<std::size_t>(History.Size / 2, History.Count * AheadQuarters / 4);
	const std::size_t Ahead = std::max(LeastAhead, AheadInBudget);
	std::size_t Size = History.Size + Ahead;

	// The window keeps its size if that is near enough, so that steady churn slides it in place.
	const bool bLargeEnough = Size <= CurrentSize + Ahead / 4;
	const bool bSmallEnough = CurrentSize <= SmallWindowSize || Size >= CurrentSize - CurrentSize / 8;
	if (bLargeEnough && bSmallEnough)
	{
		Size = CurrentSize;
	}
	const std::size_t RestOfGroup = MaxIdIndex + 1 - (History.Start & MaxIdIndex);
	return {History.Start, static_cast<FRawId>(std::min(Size - Size % FIdMap::PageSize, RestOfGroup)), History.Count};
}
} // namespace

std::unique_ptr<FIdSlot* []> FGroupWindows::SetRange(FIdRange Range)
{
	const std::size_t Group = Range.Start() >> IdIndexBits;
	std::unique_ptr<FIdSlot*[]> OldArray;
	if (Range.Size() != Ranges[Group].Size())
	{
		OldArray = std::exchange(Slots[Group], std::unique_ptr<FIdSlot*[]>(new FIdSlot*[Range.Size()]));
	}
	Ranges[Group] = Range;
	return OldArray;
}

/**
 * A plan takes time in proportion to the group, and a move in proportion to the window. Both wait until enough ids have
 * come to pay for them, so that an insert takes constant time on average, however far apart the ids lie.
 */
void FIdMap::ReconsiderWindow(FRawId Inserted, bool bNewest)
{
	const FIdRange Window = Windows.RangeOf(Inserted);
	FGroupWindows::FUse& Use = Windows.UseOf(Inserted);
	const FRawId Price = Window.Size() / 16 + Pages->CountInGroup(Inserted) / PageSize;
	if (Use.InsertsSincePlan < Price)
	{
		return;
	}
	Use.InsertsSincePlan = 0;
	if (bNewest)
	{
		MoveWindow(PlanWindow(*Pages, FIdPages::PageOf(Inserted), Window.Size()));
	}
	else
	{
		MoveWindowIfBetter(FIdPages::PageOf(Inserted));
	}
}

void FIdMap::FitWindows()
{
	for (const FIdRange Window : Windows.AllRanges())
	{
		if (Window.Size() != 0 && Windows.UseOf(Window.Start()).Count < Pages->CountInGroup(Window.Start()))
		{
			MoveWindowIfBetter(Pages->LastPageIn(Window.Start() & ~MaxIdIndex, MaxIdIndex + 1));
		}
	}
}

/** The window can go to this page, or reach further back from where it is, or stay. */
void FIdMap::MoveWindowIfBetter(FRawId Page)
{
	const FIdRange Window = Windows.RangeOf(Page);
	const FRawId Held = Windows.UseOf(Page).Count;
	FWindowPlan Best = PlanWindow(*Pages, Page, Window.Size());
	if (Held != 0)
	{
		const FWindowPlan Stretched = PlanAroundOwnIds(Window);
		if (Stretched.Count > Best.Count)
		{
			Best = Stretched;
		}
	}
	if (Best.Count > Held)
	{
		MoveWindow(Best);
	}
}

IDABLE_NOINLINE FWindowPlan FIdMap::PlanAroundOwnIds(FIdRange Window) const
{
	return PlanWindow(*Pages, Pages->LastPageIn(Window.Start(), Window.Size()), Window.Size());
}

IDABLE_NOINLINE void FIdMap::MoveWindow(const FWindowPlan& Plan)
{
	IDABLE_ASSERT(Plan.Start % PageSize == 0 && Plan.Size % PageSize == 0 && Plan.Size != 0);
	const FIdRange Old = Windows.RangeOf(Plan.Start);

	// The pointers that the window is not going to cover go to the pages.
	for (FRawId Offset = 0; Offset < Old.Size(); Offset += PageSize)
	{
		if (!Plan.Holds(Old.Start() + Offset))
		{
			Pages->StorePage(Old.Start() + Offset, &Windows.At(Old.Start() + Offset));
		}
	}

	// Those that stay move to their new place, in the same array if that has the right size.
	// OldArray keeps OldSlots valid until they are copied.
	FIdSlot* const* const OldSlots = Windows.SlotsOf(Plan.Start);
	const std::unique_ptr<FIdSlot*[]> OldArray = Windows.SetRange({Plan.Start, Plan.Size});
	const FRawId FirstKept = std::max(Old.Start(), Plan.Start);
	if (Old.Holds(FirstKept) && Plan.Holds(FirstKept))
	{
		const FRawId Kept = std::min(Old.Size() - (FirstKept - Old.Start()), Plan.Size - (FirstKept - Plan.Start));
		std::memmove(&Windows.At(FirstKept), OldSlots + (FirstKept - Old.Start()), Kept * sizeof(void*));
	}

	// The rest of it is filled from the pages.
	FGroupWindows::FUse& Use = Windows.UseOf(Plan.Start);
	Use.Count = 0;
	for (FRawId Offset = 0; Offset < Plan.Size; Offset += PageSize)
	{
		const FRawId First = Plan.Start + Offset;
		if (!Old.Holds(First))
		{
			std::fill_n(&Windows.At(First), PageSize, nullptr);
			Pages->ReleasePage(First, &Windows.At(First));
		}
		Use.Count += Pages->CountInPage(First);
	}
	ReconsiderMain(Windows.RangeOf(Plan.Start));
}

IDABLE_NOINLINE void FIdMap::ReconsiderMain(FIdRange Changed)
{
	const FIdRange Former = Windows.RangeOf(Main.Range.Start());
	Main = {};
	for (const FIdRange Window : {Former, Changed})
	{
		const bool bHasNearlyAll = std::size_t{Pages->CountInGroup(Window.Start())} * 8 > Count * 7;
		if (Window.Size() != 0 && bHasNearlyAll)
		{
			Main = {Window, Windows.SlotsOf(Window.Start())};
		}
	}
	for (FMapShortcut* const Shortcut : Shortcuts)
	{
		if (IsOwn(Shortcut))
		{
			Shortcut->Main = Main;
		}
	}
}
} // namespace Idable::Detail
