#include "Soldier.h"

#include "Factory.h"
#include "Match.h"
#include "Projectile.h"

namespace Skirmish
{
FSoldier::FSoldier(const FKind& InKind, FNameId InTeam, FPoint InPosition, TId<IFactory> InHome)
	: Kind(InKind.Name), Home(InHome)
{
	Team = InTeam;
	Health = InKind.Health;
	Position = InPosition;
}

void FSoldier::Declare(FIdSubsystem& Ids)
{
	Ids.RegisterClass<FSoldier>()
		.DefaultGroup(EIdGroup::PermSync)
		.Property("Kind", &FSoldier::Kind)
		.Property("Target", &FSoldier::Target)
		.Property("Home", &FSoldier::Home)
		.Property("ReadyAt", &FSoldier::ReadyAt);
}

void FSoldier::Tick(FIdSubsystem& Ids, FMatch& Match)
{
	// Nobody tells a soldier that its target has died. The id just stops resolving.
	const IUnit* Enemy = Ids.Find(Target);
	if (!Enemy)
	{
		Enemy = NearestEnemy(Ids);
		Change(*this, "Target", Target, Enemy ? Enemy->GetId() : TId<IUnit>());
	}

	const FKind* const Stats = FindKind(Kind);
	if (!Enemy || !Stats)
	{
		Change(*this, "Animation", Animation, IDABLE_NAME("idle"));
	}
	else if (Position.DistanceTo(Enemy->Position) > Stats->Range)
	{
		Change(*this, "Animation", Animation, IDABLE_NAME("walk"));
		Change(*this, "Position", Position, Position.Towards(Enemy->Position, Stats->Speed));
	}
	else if (Match.Now() >= ReadyAt)
	{
		Shoot(Ids, Match, *Stats);
	}
}

const IUnit* FSoldier::NearestEnemy(const FIdSubsystem& Ids) const
{
	// A walk goes in id order, so a tie falls the same way in every run.
	const IUnit* Nearest = nullptr;
	Ids.ForEach<IUnit>(
		[&](const IUnit& Other)
		{
			if (Other.Team != Team &&
				(!Nearest || Position.DistanceTo(Other.Position) < Position.DistanceTo(Nearest->Position)))
			{
				Nearest = &Other;
			}
		});
	return Nearest;
}

void FSoldier::Shoot(FIdSubsystem& Ids, FMatch& Match, const FKind& Stats)
{
	const bool bCritical = Match.Roll(5) == 0;
	const auto Damage = static_cast<std::int16_t>(Stats.Damage * (bCritical ? 2 : 1));
	LogFailure(Ids, Ids.Spawn<FProjectile>(Position, Target, Damage));
	Change(*this, "Animation", Animation, IDABLE_NAME("shoot"));
	Change(*this, "ReadyAt", ReadyAt, Match.Now() + Stats.ReloadTime * (Ids.Find(Home) ? 1 : 2));
}
} // namespace Skirmish
