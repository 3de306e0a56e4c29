#include <Idable/Content.h>
#include <Idable/Core.h>
#include <Idable/GameModule.h>

using namespace Idable;

struct FSpecies;

struct FBird : TIdSelf<FBird>
{
	TRowId<FSpecies> Species;
};

class FAviary final : public IGameModule
{
public:
	void RegisterClasses(FIdSubsystem& Ids) override
	{
		Ids.RegisterClass<FBird>()
			.Property("Species", &FBird::Species)
			.Property("Wingspan", [this](const FBird& Bird) { return Wingspan[Bird.Species]; });
	}

	TIdResult<> BeginPlay(FGameWorld& World) override
	{
		IDABLE_TRY_LET(Column, World.Content().Column<FSpecies, int>("Wingspan"));
		Wingspan = Column;
		return {};
	}

private:
	TIdColumn<FSpecies, int> Wingspan;
};

IDABLE_GAME_MODULE(FAviary)
