#pragma once

// The small game that most tests play.

#include "Mentions.h"

#include <Idable/Catalog.h>
#include <Idable/Core.h>
#include <Idable/Reflection.h>

#include <ostream>

namespace Idable
{
// How Boost.Test prints Idable's values.
inline std::ostream& boost_test_print_type(std::ostream& Out, FAnyId Id)
{
	return Out << ToString(Id);
}
inline std::ostream& boost_test_print_type(std::ostream& Out, FNameId Name)
{
	return Out << ToString(Name);
}
inline std::ostream& boost_test_print_type(std::ostream& Out, EIdState State)
{
	return Out << ToString(State);
}
inline std::ostream& boost_test_print_type(std::ostream& Out, EIdGroup Group)
{
	return Out << ToString(Group);
}
inline std::ostream& boost_test_print_type(std::ostream& Out, EIdError Code)
{
	return Out << static_cast<int>(Code);
}

template <class T>
std::ostream& boost_test_print_type(std::ostream& Out, TId<T> Id)
{
	return Out << ToString(Id);
}
} // namespace Idable

namespace Idable::Testing
{
struct FKind;

struct FSpot
{
	float X = 0;
	float Y = 0;

	static void DeclareFields(TIdFields<FSpot>& Fields) { Fields.Property("X", &FSpot::X).Property("Y", &FSpot::Y); }
};

struct IUnit : IIdable<IUnit>
{
	int Health = 100;
	TId<IUnit> Target;

	int Hurt(int Damage) { return Health = static_cast<int>(Health - std::int64_t{Damage}); }
	bool IsHurt() const { return Health < 100; }
};

struct IFactory : IIdable<IFactory>
{
	std::vector<FNameId> Queue;
	std::vector<TId<IUnit>> Built;
};

struct IBeacon : IIdable<IBeacon>
{
	virtual ~IBeacon() = default;
};

struct FSoldier : TIdObject<IUnit>
{
	std::string Label;
	FSpot Spot;
	TRowId<FKind> Kind;
	FAnyId Home;
	std::uint8_t Rank = 0;
};

struct FBarracks : TIdObject<IUnit, IFactory>
{
	int Level = 1;
};

struct FHeadquarters : TIdObject<FBarracks, IBeacon>
{
};

inline void DeclareArmy(FIdSubsystem& Ids)
{
	Ids.RegisterType<IUnit>()
		.Property("Health", &IUnit::Health)
		.Property("Target", &IUnit::Target)
		.Method("Hurt", &IUnit::Hurt)
		.Method("IsHurt", &IUnit::IsHurt);
	Ids.RegisterType<IFactory>().Property("Queue", &IFactory::Queue).Property("Built", &IFactory::Built);
	Ids.RegisterClass<FSoldier>()
		.Property("Label", &FSoldier::Label)
		.Property("Spot", &FSoldier::Spot)
		.Property("Kind", &FSoldier::Kind)
		.Property("Home", &FSoldier::Home)
		.Property("Rank", &FSoldier::Rank);
	Ids.RegisterClass<FBarracks>().Property("Level", &FBarracks::Level, EIdFlags::ReadOnly);
	Ids.RegisterClass<FHeadquarters>();
}

/** Gives the table Kind these rows, without the Content module. */
inline void SetKinds(FIdSubsystem& Ids, std::initializer_list<std::string_view> Kinds)
{
	const auto Rows = std::make_shared<Detail::FRowNames>();
	for (const std::string_view Kind : Kinds)
	{
		Rows->Add(Kind);
	}
	BOOST_REQUIRE(Detail::FCatalogAccess::SetRows(Ids.Catalog(), FIdTypeName::Of<FKind>(), Rows));
}

inline TRowId<FKind> KindNamed(const FIdSubsystem& Ids, std::string_view Name)
{
	return TRowId<FKind>(Ids.Catalog().FindRow(FIdTypeName::Of<FKind>(), Name)->Index);
}

inline TId<IUnit> UnitId(EIdGroup Group, FRawId Index)
{
	return {Group, Index};
}

/** For BOOST_TEST: whether the call succeeded. A failure shows its message. */
inline boost::test_tools::predicate_result Succeeds(const TIdResult<>& Result)
{
	boost::test_tools::predicate_result Outcome(static_cast<bool>(Result));
	Outcome.message() << (Result ? "" : Result.Error().Message);
	return Outcome;
}

/** For BOOST_TEST: whether the call failed in this way. */
inline boost::test_tools::predicate_result FailsWith(const TIdResult<>& Result, EIdError Code)
{
	boost::test_tools::predicate_result Outcome(!Result && Result.Error().Code == Code);
	Outcome.message() << (Result ? "it succeeded" : Result.Error().Message);
	return Outcome;
}

/** A subsystem that keeps its log, and is validated when the test ends. */
struct FBareWorld
{
	explicit FBareWorld(EIdRole Role = EIdRole::Authority)
		: Ids(FIdSettings{
			  .Role = Role, .Log = [this](EIdLogLevel, std::string_view Line) { Log.append(Line) += '\n'; }})
	{
	}

	~FBareWorld() { BOOST_TEST(Succeeds(Ids.Validate())); }

	std::string Log;
	FIdSubsystem Ids;
};

struct FArmyWorld : FBareWorld
{
	explicit FArmyWorld(EIdRole Role = EIdRole::Authority) : FBareWorld(Role) { DeclareArmy(Ids); }
};
} // namespace Idable::Testing
