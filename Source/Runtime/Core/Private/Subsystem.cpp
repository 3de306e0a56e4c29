#include <Idable/Subsystem.h>

#include "World.h"

namespace Idable
{
FIdSubsystem::FIdSubsystem(EIdRole InRole) : FIdSubsystem(FIdSettings{InRole}) {}

FIdSubsystem::FIdSubsystem(FIdSettings Settings) : World(std::make_unique<Detail::FWorld>(*this, std::move(Settings)))
{
}

FIdSubsystem::~FIdSubsystem()
{
	if (World->IsBusy())
	{
		Detail::Fatal(
			"A subsystem was destroyed from one of its own slots or walks. Destroy it after the call has returned.");
	}
	World->ClosedGroups.set();
	DeleteGroups(*World, World->ClosedGroups, {"the subsystem's shutdown"});
	FinishWaitingWork(*World);
	World->DropListeners();
}

void FIdSubsystem::Tick()
{
	++World->Frame;
	if (!World->IsBusy())
	{
		FinishWaitingWork(*World);
	}
}

EIdRole FIdSubsystem::Role() const
{
	return World->Settings.Role;
}

std::uint64_t FIdSubsystem::Frame() const
{
	return World->Frame;
}

void FIdSubsystem::Log(EIdLogLevel Level, std::string_view Message) const
{
	if (World->Settings.Log)
	{
		World->Settings.Log(Level, Message);
	}
}

FIdCatalog& FIdSubsystem::Catalog()
{
	return World->Catalog;
}

const FIdCatalog& FIdSubsystem::Catalog() const
{
	return World->Catalog;
}

bool FIdSubsystem::IsResetting() const
{
	return World->ClosedGroups.any();
}

std::weak_ptr<const void> FIdSubsystem::Lifetime() const
{
	return World->Lifetime;
}

TIdResult<Detail::FDeclared&> FIdSubsystem::DeclareType(Detail::FCppType Type)
{
	IDABLE_TRY_LET(Declared, World->Schema.DeclareType(Type));
	return Declared;
}

TIdResult<Detail::FDeclared&> FIdSubsystem::DeclareClass(const Detail::FClassInfo& Info)
{
	IDABLE_TRY_LET(Declared, World->Schema.DeclareClass(Info));
	IDABLE_TRY(Declared.Flaw);
	return Declared;
}

Detail::FSignal& FIdSubsystem::TypeSignal(Detail::FCppType Type, Detail::ETypeEvent Event)
{
	const TIdResult<Detail::FTypeState&> Declared = World->Schema.DeclareType(Type);
	if (!Declared)
	{
		Log(EIdLogLevel::Error, Declared.Error().Message);
	}
	World->HeardEvents[static_cast<std::size_t>(Event)] = true;
	return MakeIfAbsent(Declared ? Declared->SignalOf(Event) : World->Unconnected);
}
} // namespace Idable
