#pragma once

// This header stands alone: code that only stores ids needs nothing else.

#include <compare>
#include <cstddef>
#include <cstdint>
#include <typeindex> // the lightest standard header that declares std::hash

namespace Idable
{
/** An id's bits: the group above the index. */
using FRawId = std::uint32_t;

/** A temporary counter wraps here, so a dead temporary id stays dead only while its counter moves on by 2^23. */
inline constexpr int IdIndexBits = 24;
inline constexpr FRawId MaxIdIndex = (FRawId{1} << IdIndexBits) - 1;

/** Who issues an id, and where it may travel. 1 to 250 are the packages, in load order. */
enum class EIdGroup : std::uint8_t
{
	Base = 0, ///< Placed by the game's own content. Replicated and saved, as the packages are.
	FirstPackage = 1,
	LastPackage = 250,
	TempSync = 251,  ///< The default. Issued by the authority and replicated.
	TempLocal = 252, ///< Stays on this machine.
	PermSync = 253,  ///< Issued by the authority, replicated and saved.
	PermLocal = 254, ///< Saved on this machine.
	Program = 255,   ///< Stays on this machine, and outlives a load.
};

/** Whether the group's ids come from content, through Adopt, and not from a counter. */
constexpr bool IsPlacedGroup(EIdGroup Group)
{
	return Group <= EIdGroup::LastPackage;
}

constexpr bool IsReplicatedGroup(EIdGroup Group)
{
	return Group <= EIdGroup::TempSync || Group == EIdGroup::PermSync;
}

constexpr bool IsSavedGroup(EIdGroup Group)
{
	return IsPlacedGroup(Group) || Group == EIdGroup::PermSync || Group == EIdGroup::PermLocal;
}

/** A reference to an object that has the id type T, which can be incomplete. All zero is null. */
template <class T>
class TId
{
public:
	constexpr TId() = default;
	constexpr explicit TId(FRawId InRaw) : Bits(InRaw) {}

	/** An index past MaxIdIndex gives null, never another id. */
	constexpr TId(EIdGroup InGroup, FRawId InIndex)
		: Bits(InIndex <= MaxIdIndex ? static_cast<FRawId>(InGroup) << IdIndexBits | InIndex : 0)
	{
	}

	constexpr FRawId Raw() const { return Bits; }
	constexpr EIdGroup Group() const { return static_cast<EIdGroup>(Bits >> IdIndexBits); }
	constexpr FRawId Index() const { return Bits & MaxIdIndex; }

	/** Whether the id is not null. Only a subsystem knows whether it is alive. */
	constexpr explicit operator bool() const { return Bits != 0; }

	friend constexpr auto operator<=>(TId, TId) = default;

	/** For Boost's and Unreal's maps. */
	friend constexpr std::size_t hash_value(TId Id) { return Id.Bits; }
	friend constexpr std::uint32_t GetTypeHash(TId Id) { return Id.Bits; }

private:
	FRawId Bits = 0;
};
} // namespace Idable

template <class T>
struct std::hash<Idable::TId<T>>
{
	std::size_t operator()(Idable::TId<T> Id) const noexcept { return hash_value(Id); }
};
