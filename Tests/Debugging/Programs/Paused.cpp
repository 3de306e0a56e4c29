// Holds one of each thing that the printers show, and stops in Pause.

#include <Idable/AnyId.h>
#include <Idable/NameId.h>

namespace Game
{
struct IUnit;
struct IFactory;
struct FRenamed;
} // namespace Game

template <>
struct Idable::TIdName<Game::FRenamed>
{
	static constexpr std::string_view Value = "Hero";
};

namespace Game
{
using namespace Idable;

struct FHeld
{
	TId<IUnit> Unit{EIdGroup::TempSync, 12};
	TId<IFactory> NeverInterned{EIdGroup::FirstPackage, MaxIdIndex};
	TId<FRenamed> Renamed{EIdGroup::PermLocal, 3};
	TId<IUnit> Null;
	FAnyId Any = Unit;
	FAnyId AnyRenamed = Renamed;
	FAnyId AnyNull;
	FNameId First{"Pike"};
	FNameId Late;
	FNameId Empty;
	FNameId Unknown = FNameId::FromRaw(1000);
	FNameId Wild = FNameId::FromRaw(4000000000);
};

[[gnu::noinline]] void Pause(const FHeld& Held)
{
	asm volatile("" : : "r"(&Held) : "memory"); // so that an optimised build keeps every member
}
} // namespace Game

int main()
{
	Game::FHeld Held;
	for (int Number = 0; Number < 600; ++Number)
	{
		Held.Late = Idable::FNameId("Banner" + std::to_string(Number));
	}
	Game::Pause(Held);
}
