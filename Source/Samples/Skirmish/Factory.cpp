#include "Factory.h"

#include "Match.h"
#include "Soldier.h"

namespace Skirmish
{
void IFactory::Declare(FIdSubsystem& Ids)
{
	Ids.RegisterType<IFactory>()
		.Property("Queue", &IFactory::Queue)
		.Property("StartedAt", &IFactory::StartedAt)
		.Method("Enqueue", &IFactory::Enqueue);
}

bool IFactory::Enqueue(FNameId Kind)
{
	if (!FindKind(Kind))
	{
		return false;
	}
	std::vector<FNameId> Longer = Queue;
	Longer.push_back(Kind);
	Change(ObjectOf(*this), "Queue", Queue, std::move(Longer));
	return true;
}

FUnitFactory::FUnitFactory(FNameId InTeam, FPoint InPosition)
{
	Team = InTeam;
	Health = 600;
	Position = InPosition;
}

void FUnitFactory::Declare(FIdSubsystem& Ids)
{
	Ids.RegisterClass<FUnitFactory>().DefaultGroup(EIdGroup::PermSync);
}

void FUnitFactory::Tick(FIdSubsystem& Ids, FMatch& Match)
{
	if (Queue.empty())
	{
		Change(*this, "StartedAt", StartedAt, Match.Now());
		Change(*this, "Animation", Animation, IDABLE_NAME("work"));
	}
	while (Queue.size() < 2)
	{
		Enqueue(Kinds[Match.Roll(Kinds.size())].Name);
	}

	// Ids.Set can put any name in the queue. One that is no kind's is dropped.
	const FKind* const Kind = FindKind(Queue.front());
	if (Kind && Match.Now() - StartedAt < Kind->BuildTime)
	{
		return;
	}
	if (Kind)
	{
		LogFailure(Ids, Ids.Spawn<FSoldier>(*Kind, Team, Position, IdOf<IFactory>(*this)));
	}
	Change(*this, "Queue", Queue, {Queue.begin() + 1, Queue.end()});
	Change(*this, "StartedAt", StartedAt, Match.Now());
}
} // namespace Skirmish
