#pragma once

#include <Idable/Detail/Export.h>

#include <cstdint>
#include <string_view>

namespace Idable
{
/**
 * Specialise this, with `static constexpr std::string_view Value`, to name an id type, a class or a table yourself.
 * The default is the C++ name without its namespace, and without an Unreal prefix before a capital.
 */
template <class T>
struct TIdName
{
};

namespace Detail
{
/** A C++ type as the process knows it. The keys index the table of type names, so all libraries agree on them. */
struct FCppType
{
	std::uint32_t SpellingKey = 0; ///< Of "Game::IUnit".
	std::uint32_t NameKey = 0;     ///< Of "Unit".
};

IDABLE_CORE_API FCppType InternCppType(std::string_view Signature, std::string_view CustomName);

template <class T>
const char* SignatureOf()
{
#if defined(_MSC_VER) && !defined(__clang__)
	return __FUNCSIG__;
#else
	return __PRETTY_FUNCTION__;
#endif
}

template <class T>
constexpr std::string_view CustomNameOf()
{
	if constexpr (requires { TIdName<T>::Value; })
	{
		return TIdName<T>::Value;
	}
	else
	{
		return {};
	}
}

/** Works with an incomplete T. Each library has its own copy of the static, but all copies hold the same keys. */
template <class T>
FCppType CppTypeOf() noexcept
{
	static const FCppType Type = InternCppType(SignatureOf<T>(), CustomNameOf<T>());
	return Type;
}

/** For lookups: GCC hoists a constant call out of a loop only if it returns a scalar. */
template <class T>
IDABLE_CONSTANT std::uint32_t SpellingKeyOf() noexcept
{
	return CppTypeOf<T>().SpellingKey;
}
} // namespace Detail
} // namespace Idable
