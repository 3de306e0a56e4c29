#include "Shared.h"

#include <cstdlib>

using namespace Idable;

IDABLE_IMPORT bool FirstLibrary(FIdSubsystem& Ids);
IDABLE_IMPORT bool SecondLibrary(FIdSubsystem& Ids);

namespace
{
/** Made before the table of names, so destroyed after it would be. */
struct FLastWord
{
	~FLastWord()
	{
		if (Name.View() != "farewell" || Apple.IsRegistered())
		{
			std::_Exit(2);
		}
	}

	FNameId Name;
	FApple Apple;
} LastWord;

FIdSubsystem GlobalWorld;
} // namespace

int main()
{
	LastWord.Name = FNameId("farewell");
	const bool bSpawned =
		FirstLibrary(GlobalWorld) && SecondLibrary(GlobalWorld) && GlobalWorld.Register(LastWord.Apple);
	const bool bShared = GlobalWorld.Count<IApple>() == 3 && GlobalWorld.Count<IPear>() == 4 &&
		IdCast<FPear>(GlobalWorld.Find(TId<IPear>(EIdGroup::TempSync, 4))) != nullptr;
	return bSpawned && bShared && GlobalWorld.Validate() ? 0 : 1;
}
