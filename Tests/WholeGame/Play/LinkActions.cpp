// Changing links: in C++, by name and from Lua, and to targets that are refused.

#include "Actions.h"
#include "Draws.h"

#include <Idable/Reflection.h>

namespace WholeGame
{
namespace
{
std::string PickLinkProperty(FRun& Run)
{
	std::vector<std::string> Properties{"Home", "Home", "Home", "Battery", "Rival", "Friends", "Friends"};
	if (Run.Build.bHasMod)
	{
		Properties.emplace_back("Summoner");
	}
	return Run.OneOf(Properties);
}

/** Mostly a live or an unloaded object, and now and then any id that a machine has had. It is null if none suits. */
FAnyId PickLinkTarget(FRun& Run, const FPlayer& Player, const std::string& Property)
{
	const FExpectedWorld& Expected = Player.Expected;
	if (Property == "Battery")
	{
		// A client is not sure to hear of the death of a placed object's second id.
		const FAnyId Tower = Run.PickObject(Player,
			[](FAnyId Id, const FExpectedObject& Object)
			{ return Object.Class == "Tower" && !IsPlacedGroup(Id.Group()); });
		return Tower ? Expected.Objects.at(Tower).Ids.back() : FAnyId();
	}
	FAnyId Target = Run.PickObject(Player, [](FAnyId, const FExpectedObject&) { return true; });
	if (Run.OneIn(5))
	{
		Target = Run.OneOf(std::vector<FAnyId>(Run.KnownIds.begin(), Run.KnownIds.end()));
	}
	const std::optional<EIdState> State = Expected.StateOf(Target);
	if (Target.Type() != FIdTypeName::Of<IUnit>() || !State || State == EIdState::MissingPackage)
	{
		return {};
	}
	if (Property == "Home" && !KnowsAllParentsOf(Run, Player, Target))
	{
		return {};
	}
	return Target;
}

TIdResult<> SetLinkInCpp(IUnit& Unit, const FExpectedLink& Link)
{
	if (Link.Property == "Battery")
	{
		return Unit.Battery.Set(Link.Target.As<ITurret>());
	}
	if (Link.Property == "Home")
	{
		return Unit.Home.Set(Link.Target.As<IUnit>());
	}
	return (Link.Property == "Rival" ? Unit.Rival : Unit.Summoner).Set(Link.Target.As<IUnit>());
}

/** One change of a link: the value that it leads to, and the same change in C++. */
struct FLinkChange
{
	FIdValue Value;
	std::function<TIdResult<>(IUnit&)> InCpp;
	std::optional<EIdError> Refusal{};
};

FLinkChange ChangeOfOneLink(const FExpectedWorld& Expected, const FExpectedLink& Link, const FIdValue& Former)
{
	FLinkChange Change{Link.Target, [Link](IUnit& Unit) { return SetLinkInCpp(Unit, Link); }};
	if (Link.Target && Change.Value != Former)
	{
		Change.Refusal = Expected.RefusalOf(Link);
	}
	return Change;
}

/** Inserts the target at any place. Without a target it removes one of the friends, of whom there must be some. */
FLinkChange ChangeOfFriends(FRun& Run, const FExpectedWorld& Expected, const FExpectedLink& Link, FIdList Friends)
{
	if (!Link.Target)
	{
		const FIdValue Leaver = Run.OneOf(Friends);
		const TId<IUnit> Id = Leaver.As<FAnyId>()->As<IUnit>();
		std::erase(Friends, Leaver);
		return {Friends, [Id](IUnit& Unit) { return Unit.Friends.Remove(Id); }};
	}
	std::optional<EIdError> Refusal = Expected.RefusalOf(Link);
	if (std::find(Friends.begin(), Friends.end(), FIdValue(Link.Target)) != Friends.end())
	{
		Refusal = EIdError::InvalidValue;
	}
	const std::uint32_t Place = Run.Random.Below(static_cast<std::uint32_t>(Friends.size()) + 1);
	Friends.emplace(Friends.begin() + Place, Link.Target);
	const TId<IUnit> Id = Link.Target.As<IUnit>();
	return {Friends, [Place, Id](IUnit& Unit) { return Unit.Friends.Insert(Place, Id); }, Refusal};
}

void MakeLinkChange(FRun& Run, FPlayer& Player, const FExpectedLink& Link, const FLinkChange& Change)
{
	FIdObject* const Object = Player.Machine->Ids.Find(Link.Holder);
	if (!Object)
	{
		Run.Fail(Player, Player.Machine->Ids.Why(Link.Holder).Message);
		return;
	}
	const bool bInCpp = Run.OneIn(2);
	const bool bFromLua = ChoosesLua(Run) && !bInCpp && !Change.Refusal && AreAllAlive(Player, Change.Value);
	Run.Note(Player,
		(Change.Refusal ? "tries to link " : "links ") + ToString(Link.Holder) + '.' + Link.Property + " to " +
			Describe(Change.Value) + (bInCpp ? " in C++" : "") + (bFromLua ? " from Lua" : ""));
	if (!Change.Refusal)
	{
		Player.Expected.Objects.at(Link.Holder).Values[Link.Property] = Change.Value;
	}

	FSlotScope Slots(Run, Player);
	Slots.MaybeActIn(EEvent::Changed);
	TIdResult<> Result;
	if (bInCpp)
	{
		Result = Change.InCpp(*IdCast<IUnit>(Object));
	}
	else if (bFromLua)
	{
		Result = Player.Machine->CallLua("Change", {Link.Holder, Link.Property, Change.Value});
	}
	else
	{
		Result = SetProperties(*Object, FIdRecord{{Link.Property, Change.Value}});
	}

	if (Change.Refusal)
	{
		Run.ExpectError(Player, Result, Change.Refusal);
	}
	else
	{
		Run.ExpectSuccess(Player, Result);
	}
}
} // namespace

bool KnowsAllParentsOf(const FRun& Run, const FPlayer& Player, FAnyId Id)
{
	const FExpectedWorld& Expected = Player.Expected;
	if (const FExpectedObject* const Root = Expected.Find(Expected.LineOf(Id).back()))
	{
		return Expected.KnowsClassOf(*Root);
	}
	return Run.SlotDepth == 0;
}

bool ChangeLink(FRun& Run, FPlayer& Player)
{
	const FExpectedWorld& Expected = Player.Expected;
	const FAnyId Holder = Run.OneIn(8) ? PickLiveObject(Run, Player) : PickObjectToChange(Run, Player);
	if (!Holder || Expected.BeingSetUp.contains(Holder))
	{
		return false;
	}
	FExpectedLink Link{Holder, PickLinkProperty(Run), {}};
	Link.Target = PickLinkTarget(Run, Player, Link.Property);
	const FIdValue Former = Expected.Objects.at(Holder).Values.at(Link.Property);
	if (Run.OneIn(8))
	{
		Link.Target = {};
	}
	if (!Link.Target && Former == FactsOf(Link.Property).Default)
	{
		return false;
	}

	// With two reasons for a refusal, either could be given.
	const FIdList* const Friends = Former.As<FIdList>();
	const bool bHasIt = Friends && std::find(Friends->begin(), Friends->end(), FIdValue(Link.Target)) != Friends->end();
	if (bHasIt && Expected.RefusalOf(Link))
	{
		return false;
	}

	// The model cannot hand a missing mod's id back, since it does not know the number that the package has meanwhile.
	const auto IsOfMissingMod = [&Expected](const FIdValue& Friend)
	{ return Expected.StateOf(*Friend.As<FAnyId>()) == EIdState::MissingPackage; };
	if (Friends && std::any_of(Friends->begin(), Friends->end(), IsOfMissingMod))
	{
		return false;
	}
	FLinkChange Change =
		Friends ? ChangeOfFriends(Run, Expected, Link, *Friends) : ChangeOfOneLink(Expected, Link, Former);
	if (!Expected.MayChange(Holder.Group()))
	{
		Change.Refusal = EIdError::NotAuthority;
	}
	MakeLinkChange(Run, Player, Link, Change);
	return true;
}

FValues RandomLinks(FRun& Run, const FPlayer& Player, EIdGroup Group)
{
	FValues Values;
	for (std::uint32_t Left = Run.Random.Below(4); Left > 0; --Left)
	{
		FExpectedLink Link{TId<IUnit>(Group, 0), PickLinkProperty(Run), {}};
		Link.Target = PickLinkTarget(Run, Player, Link.Property);
		if (Link.Target && !Player.Expected.RefusalOf(Link))
		{
			Values[Link.Property] = Link.Property == "Friends" ? FIdValue(FIdList{Link.Target}) : FIdValue(Link.Target);
		}
	}
	return Values;
}
} // namespace WholeGame
