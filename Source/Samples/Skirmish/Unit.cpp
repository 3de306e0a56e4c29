#include "Unit.h"

namespace Skirmish
{
void IUnit::Declare(FIdSubsystem& Ids)
{
	Ids.RegisterType<IUnit>()
		.Property("Team", &IUnit::Team)
		.Property("Health", &IUnit::Health)
		.Property("Position", &IUnit::Position)
		.Property("Animation", &IUnit::Animation)
		.Method("Hurt", &IUnit::Hurt);
}

int IUnit::Hurt(std::int16_t Damage)
{
	FIdObject& Object = ObjectOf(*this);
	const int Left = std::max(0, Health - std::max<int>(Damage, 0));
	Change(Object, "Health", Health, static_cast<std::int16_t>(Left));
	if (Left == 0)
	{
		Object.Delete(); // Ids.Why will name this line
	}
	return Left;
}
} // namespace Skirmish
