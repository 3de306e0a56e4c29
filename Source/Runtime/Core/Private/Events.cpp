// The events of a live object, and the batches that hold them back.

#include "World.h"

namespace Idable::Detail
{
namespace
{
void Deliver(FWorld& World, const FWaitingEvent& Event)
{
	FIdObject* const Object = FindIn(World, Event.Id, ELife::Live);
	if (!Object)
	{
		return;
	}
	const FDepthScope InCallback(World.Callbacks);
	const FIdArray Ids = IdArrayOf(*Object);
	std::string_view Property;
	if (Event.Property != FObserver::AnyProperty)
	{
		Property = ClassOf(*Object).Properties[Event.Property]->Name;
	}
	if (Event.Event == ETypeEvent::Registered)
	{
		RunGuarded(World.Ids, [Object] { FAccess::CallRegistered(*Object); });
	}
	FireForTypes(World, SpanOf(Ids), Event.Event, Property);
}
} // namespace

void Raise(FWorld& World, const FWaitingEvent& Event)
{
	if (World.Batches > 0)
	{
		World.WaitingEvents.push_back(Event);
	}
	else
	{
		Deliver(World, Event);
	}
}

void FireForTypes(FWorld& World, std::span<const FAnyId> Ids, ETypeEvent Event, std::string_view Property)
{
	const bool bHasSubject = Event != ETypeEvent::Deleted && Event != ETypeEvent::Unloaded;
	const ELife Life = Event == ETypeEvent::Deleting ? ELife::Deleting : ELife::Live;
	for (const FAnyId Id : Ids)
	{
		FTypeState& Type = *World.Schema.FindType(Id.Type());
		if (const FSignalPtr& Signal = Type.SignalOf(Event))
		{
			const FDepthScope InCallback(World.Callbacks);
			Fire(*Signal, {&World.Ids, bHasSubject ? &Type.Map : nullptr, Id.Raw(), Life, Property});
		}
	}
}

void NoteChange(FIdObject& Object, std::size_t Property)
{
	FWorld& World = FWorld::Of(Object);
	World.Notify([&](FObserver& Observer) { Observer.OnChanged(Object, Property); });
	Raise(World, {IdAt(Object), ETypeEvent::Changed, Property});
}

FEventBatch::FEventBatch(FIdSubsystem& Ids) : World(FWorld::Of(Ids))
{
	++World.Batches;
}

FEventBatch::~FEventBatch()
{
	if (--World.Batches > 0)
	{
		return;
	}
	const FDepthScope InCallback(World.Callbacks);
	std::vector<FWaitingEvent> Events = std::exchange(World.WaitingEvents, {}); // a slot can start a batch of its own
	if (std::exchange(World.bResetWaits, false) && World.Reset)
	{
		Fire(*World.Reset, {&World.Ids});
	}
	for (const FWaitingEvent& Event : Events)
	{
		Deliver(World, Event);
	}
	constexpr std::size_t WorthKeeping = 4096;
	if (Events.capacity() <= WorthKeeping)
	{
		Events.clear();
		World.WaitingEvents = std::move(Events);
	}
}
} // namespace Idable::Detail

namespace Idable
{
void FIdObject::MarkChanged(std::string_view Property)
{
	if (!IsRegistered())
	{
		return;
	}
	const TIdResult<std::size_t> Index =
		Property.empty() ? Detail::FObserver::AnyProperty : FindProperty(Detail::ClassOf(*this), Property);
	if (!Index)
	{
		SubsystemOf(*this)->Log(EIdLogLevel::Error, "MarkChanged: " + Index.Error().Message);
	}
	Detail::NoteChange(*this, Index ? *Index : Detail::FObserver::AnyProperty);
}
} // namespace Idable
