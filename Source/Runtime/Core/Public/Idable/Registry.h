#pragma once

#include <Idable/Detail/IdMap.h>

namespace Idable
{
/** One type's registry, found once for a hot loop. It is valid, and up to date, for as long as its subsystem lives. */
template <class T>
class TIdRegistry
{
public:
	/** The object, or null. */
	T* Find(TId<T> Id) const { return Detail::FromSlot<T>(Map->Find(Id.Raw())); }

	std::size_t Count() const { return Map->Size(); }

private:
	friend class FIdSubsystem;
	explicit TIdRegistry(const Detail::FIdMap& InMap) : Map(&InMap) {}

	const Detail::FIdMap* Map;
};
} // namespace Idable
