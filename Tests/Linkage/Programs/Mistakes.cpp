#include <Idable/Core.h>

using namespace Idable;

struct IUnit : IIdable<IUnit>
{
};
struct IHero : IUnit, IIdable<IHero>
{
};
struct IMage : IUnit, IIdable<IMage>
{
};
struct ITest : IIdable<IUnit>
{
};

#if defined(AnotherTypesMixin)
using FBase = TIdObject<ITest>;
#elif defined(AnInterfaceListedTwice)
using FBase = TIdObject<TIdObject<IUnit>, IUnit>;
#elif defined(AnInterfaceInheritedTwice)
using FBase = TIdObject<IHero, IMage, IUnit>;
#else
using FBase = TIdObject<IHero, IUnit>;
#endif

struct FGameClass : FBase
{
#ifdef APointerProperty
	IUnit* Friend = nullptr;
#else
	TId<IUnit> Friend;
#endif
};

void Declare(FIdSubsystem& Ids)
{
	Ids.RegisterClass<FGameClass>().Property("Friend", &FGameClass::Friend);
}
