#pragma once

#include <Idable/Object.h>
#include <Idable/Result.h>

namespace Idable
{
namespace Detail
{
IDABLE_CORE_API FIdSubsystem* FindSubsystem(const FIdObject* Object);
IDABLE_CORE_API FIdSlot* FindSlot(const FIdObject* Object, FCppType IdType);
IDABLE_CORE_API bool IsOfClass(const FIdObject* Object, FCppType Class);

template <class TTo, class TFrom>
using TConstLike = std::conditional_t<std::is_const_v<TFrom>, const TTo, TTo>;

/** Null for an interface whose object has never been registered. */
template <class T>
TConstLike<FIdObject, T>* FindObject(T* Pointer)
{
	if constexpr (std::is_base_of_v<FIdObject, T>)
	{
		return Pointer;
	}
	else
	{
		RequireIdType<std::remove_const_t<T>>();
		return FAccess::Object(static_cast<const IIdable<std::remove_const_t<T>>*>(Pointer));
	}
}
} // namespace Detail

/** The object behind an interface. Aborts unless the object is registered, or was where it now lies. */
template <class T>
Detail::TConstLike<FIdObject, T>& ObjectOf(T& Interface)
{
	auto* const Object = Detail::FindObject(&Interface);
	if (!Object)
	{
		Detail::Fatal("ObjectOf needs an interface of a registered object. Register the object first.");
	}
	return *Object;
}

/** The subsystem in which an object or interface is registered, or which owns it; else null. */
template <class T>
FIdSubsystem* SubsystemOf(const T& Object)
{
	return Detail::FindSubsystem(Detail::FindObject(&Object));
}

/** A registered object as another of its id types, as its class or as a parent class; else null. Needs no RTTI. */
template <class TTo, class TFrom>
Detail::TConstLike<TTo, TFrom>* IdCast(TFrom* From)
{
	using FTarget = std::remove_const_t<TTo>;
	if constexpr (std::is_convertible_v<TFrom*, const FTarget*>)
	{
		return From;
	}
	else if constexpr (std::is_same_v<FTarget, FIdObject>)
	{
		return Detail::FindObject(From);
	}
	else if constexpr (std::is_base_of_v<FIdObject, FTarget>)
	{
		auto* const Object = Detail::FindObject(From);
		const bool bMatches = Detail::IsOfClass(Object, Detail::CppTypeOf<FTarget>());
		return bMatches ? static_cast<Detail::TConstLike<TTo, TFrom>*>(Object) : nullptr;
	}
	else
	{
		return Detail::FromSlot<FTarget>(Detail::FindSlot(Detail::FindObject(From), Detail::CppTypeOf<FTarget>()));
	}
}
} // namespace Idable
