// How the editor numbers the actors that are placed in levels.

#include "Engine/World.h"
#include "IdableComponent.h"

#include <map>
#include <unordered_set>

#if WITH_EDITOR
namespace Idable::Detail
{
namespace
{
/**
 * The editor sees neither the levels that are not loaded nor a teammate's work. So each run of it counts on from a
 * random index: two runs of numbers overlap far less often than two of as many random numbers are equal.
 */
class FPlacedIndexes
{
public:
	void NoteTaken(int32 Index) { Taken.insert(Index); }

	/** The same for the same actor, since a construction script makes its components again and again. */
	int32 PickFor(const FGuid& Actor, bool bAnother)
	{
		int32& Index = Picked[Actor];
		if (Index == 0 || bAnother)
		{
			do
			{
				Last = Last % MaxIdIndex + 1;
			} while (!Taken.insert(static_cast<int32>(Last)).second);
			Index = static_cast<int32>(Last);
		}
		return Index;
	}

private:
	FRawId Last = GetTypeHash(FGuid::NewGuid());
	std::unordered_set<int32> Taken;
	std::map<FGuid, int32> Picked;
};
} // namespace
} // namespace Idable::Detail
#endif

void UIdableComponent::PickPlacedIndex()
{
#if WITH_EDITOR
	const AActor* const Actor = GetOwner();
	// A cook must not pick: the next one would pick another.
	if (!Actor || IsTemplate() || GetWorld()->WorldType != EWorldType::Editor || IsRunningCommandlet())
	{
		return;
	}
	static Idable::Detail::FPlacedIndexes Indexes;
	const bool bOwn = PlacedFor == Actor->GetActorGuid();
	if (bOwn && PlacedIndex > 0)
	{
		return Indexes.NoteTaken(PlacedIndex);
	}
	Modify();
	PlacedIndex = Indexes.PickFor(Actor->GetActorGuid(), bOwn);
	PlacedFor = Actor->GetActorGuid();
#endif
}
