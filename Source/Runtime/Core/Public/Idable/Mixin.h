#pragma once

#include <Idable/Id.h>

#include <type_traits>

namespace Idable
{
template <class T>
class IIdable;

namespace Detail
{
struct FAccess;

/** The untyped part of IIdable, and what the registries point to. Its names are ones that no game will reuse. */
class FIdSlot
{
public:
	FIdSlot() = default;
	~FIdSlot() = default;

	// An interface with a virtual destructor is copied where its object is moved, so copying has to compile. It takes
	// nothing along: the object carries its ids over as a whole.
	FIdSlot(const FIdSlot&) noexcept {}
	FIdSlot& operator=(const FIdSlot&) noexcept { return *this; } // NOLINT(*-self-assignment)

private:
	friend FAccess;
	template <class>
	friend class Idable::IIdable;

	FRawId IdableRaw = 0;
	std::int32_t IdableOffset = 0; ///< From the FIdObject to here. 0 until the first registration.
};
} // namespace Detail

/** Makes T an id type: `struct IUnit : IIdable<IUnit>`. A class gets the id by listing T in TIdObject. */
template <class T>
class IIdable : public Detail::FIdSlot
{
public:
	/** Null unless the object is registered. Where a class has several ids, write IdOf<T>(Object). */
	TId<T> GetId() const { return TId<T>(IdableRaw); }
};

/** The object's id of type T, or null if it is not registered. */
template <class T>
TId<T> IdOf(const IIdable<T>& Object)
{
	return Object.GetId();
}

namespace Detail
{
template <class T>
constexpr void RequireIdType()
{
	static_assert(std::is_base_of_v<IIdable<T>, T>,
		"An id type must inherit the mixin for itself: struct IUnit : IIdable<IUnit>.");
}

template <class T>
T* FromSlot(FIdSlot* Slot)
{
	RequireIdType<T>();
	return static_cast<T*>(static_cast<IIdable<T>*>(Slot));
}
} // namespace Detail
} // namespace Idable
