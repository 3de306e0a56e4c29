#pragma once

// The only public header that includes Boost. The signals themselves are compiled once, in Core.

#include <Idable/Core.h>

#include <Idable/Detail/BeginBoost.h>

#include <boost/signals2/connection.hpp>
#include <boost/signals2/detail/slot_groups.hpp> // connect_position
#include <boost/signals2/shared_connection_block.hpp>
#include <boost/signals2/slot.hpp>

#include <Idable/Detail/EndBoost.h>

namespace Idable
{
namespace Detail
{
struct FSlotRequest
{
	std::function<void(FIdSlot* Subject, FRawId Id, std::string_view Property)> Call;
	const boost::signals2::slot_base* Tracked = nullptr;
	std::optional<int> Group;
	boost::signals2::connect_position Position = boost::signals2::at_back;
};

IDABLE_CORE_API boost::signals2::connection Connect(FSignal& Signal, FSlotRequest Request);
IDABLE_CORE_API std::size_t CountSlots(const FSignal& Signal);
} // namespace Detail

/**
 * A handle to one of Idable's Signals2 signals, whose slots take a TArgument. Use it at once, and keep the connection.
 *
 * A slot may delete, spawn, connect, disconnect, and move or destroy its subject: each slot gets the subject afresh,
 * and is skipped if it is gone. An exception from a slot is logged, and the others still run. Signals2 frees a
 * disconnected slot lazily, so never unmap a library that has connected one.
 */
template <class TArgument>
class TIdSignal
{
	using FPosition = boost::signals2::connect_position;

public:
	/** Takes any callable, or a boost::signals2::slot, whose tracked objects are honoured. */
	template <class TSlot>
	boost::signals2::connection connect(TSlot Slot, FPosition Position = boost::signals2::at_back) const
	{
		return Detail::Connect(*Signal, Request(Slot, {}, Position));
	}

	/** Groups run in ascending order, before the slots that have none. */
	template <class TSlot>
	boost::signals2::connection connect(int Group, TSlot Slot, FPosition Position = boost::signals2::at_back) const
	{
		return Detail::Connect(*Signal, Request(Slot, Group, Position));
	}

	std::size_t num_slots() const { return Detail::CountSlots(*Signal); }
	bool empty() const { return num_slots() == 0; }

private:
	friend FIdObject;
	friend FIdSubsystem;

	explicit TIdSignal(Detail::FSignal& InSignal) : Signal(&InSignal) {}

	template <class TSlot>
	static Detail::FSlotRequest Request(TSlot& Slot, std::optional<int> Group, FPosition Position)
	{
		if constexpr (std::is_base_of_v<boost::signals2::slot_base, TSlot>)
		{
			return {Adapt(Slot.slot_function()), &Slot, Group, Position};
		}
		else
		{
			return {Adapt(std::move(Slot)), nullptr, Group, Position};
		}
	}

	template <class TSlot>
	static auto Adapt(TSlot InSlot)
	{
		return [Slot = std::move(InSlot)]([[maybe_unused]] Detail::FIdSlot* Subject, [[maybe_unused]] FRawId Id,
				   [[maybe_unused]] std::string_view Property) mutable
		{
			if constexpr (std::is_void_v<TArgument>)
			{
				Slot();
			}
			else if constexpr (!std::is_reference_v<TArgument>)
			{
				Slot(TArgument(Id));
			}
			else if constexpr (std::is_invocable_v<TSlot&, TArgument>)
			{
				Slot(*Detail::FromSlot<std::remove_reference_t<TArgument>>(Subject));
			}
			else
			{
				Slot(*Detail::FromSlot<std::remove_reference_t<TArgument>>(Subject), Property);
			}
		};
	}

	Detail::FSignal* Signal;
};
} // namespace Idable
