#pragma once

// Turns the C++ type of a property into data, so that the code which saves, sends and prints it is compiled once.

#include <Idable/Fields.h>

namespace Idable::Detail
{
/** Saves and packets hold these numbers. */
enum class EValueKind : std::uint8_t
{
	Bool = 0,
	Signed = 1,
	Unsigned = 2,
	Float = 3,
	Double = 4,
	Text = 5,
	Name = 6,
	Id = 7,
	AnyId = 8,
	Row = 9,
	List = 10,
	Struct = 11,
};

/** How deep lists and structs can nest. */
inline constexpr int MaxValueDepth = 16;

struct FValueType
{
	EValueKind Kind = EValueKind::Bool;
	std::uint8_t Bytes = 0; ///< Of a number.
	bool bPlain = true;     ///< Whether a member is the C++ type that Kind names, with no trait or container between.
	FIdTypeName Target{};   ///< The id type or the table.

	// Functions, so that a struct that contains itself can be reported instead of recursing here.
	const FValueType& (*Element)() = nullptr;
	const std::vector<FFieldInfo>& (*Fields)() = nullptr;
};

template <class T, template <class...> class TTemplate>
inline constexpr bool IsA = false;

template <template <class...> class TTemplate, class... Ts>
inline constexpr bool IsA<TTemplate<Ts...>, TTemplate> = true;

template <template <class> class TTemplate, class T>
FIdTypeName TargetOf(TTemplate<T>)
{
	return FIdTypeName::Of<T>();
}

template <class T>
concept CConverted = requires(const T& Value)
{
	TIdValueTraits<T>::ToValue(Value);
};

template <class T>
using TConverted = std::remove_cvref_t<decltype(TIdValueTraits<T>::ToValue(std::declval<const T&>()))>;

template <class T>
concept CDeclaresFields = requires(TIdFields<T>& Fields)
{
	T::DeclareFields(Fields);
};

template <class T>
concept CStruct = CDeclaresFields<T> || requires(TIdFields<T>& Fields)
{
	TIdValueTraits<T>::DeclareFields(Fields);
};

template <class T>
const std::vector<FFieldInfo>& FieldsOf()
{
	static const auto* const Collected = [] // never destroyed: a static subsystem can outlive this function's statics
	{
		auto* const Fields = new TIdFields<T>;
		std::conditional_t<CDeclaresFields<T>, T, TIdValueTraits<T>>::DeclareFields(*Fields);
		return Fields;
	}();
	return Collected->Fields;
}

template <class T>
FValueType DescribeValue()
{
	using EKind = EValueKind;
	// clang-format off
	if constexpr (CConverted<T>) { FValueType Type = ValueTypeOf<TConverted<T>>(); Type.bPlain = false; return Type; }
	else if constexpr (std::is_enum_v<T>) { return DescribeValue<std::underlying_type_t<T>>(); }
	else if constexpr (std::is_same_v<T, bool>) { return {EKind::Bool, sizeof(T)}; }
	else if constexpr (std::is_integral_v<T>) { return {std::is_signed_v<T> ? EKind::Signed : EKind::Unsigned, sizeof(T)}; }
	else if constexpr (std::is_same_v<T, float>) { return {EKind::Float, sizeof(T)}; }
	else if constexpr (std::is_same_v<T, double>) { return {EKind::Double, sizeof(T)}; }
	else if constexpr (std::is_same_v<T, std::string>) { return {EKind::Text}; }
	else if constexpr (std::is_same_v<T, FNameId>) { return {EKind::Name}; }
	else if constexpr (std::is_same_v<T, FAnyId>) { return {EKind::AnyId}; }
	else if constexpr (IsA<T, TId>) { return {EKind::Id, 0, true, TargetOf(T())}; }
	else if constexpr (IsA<T, TRowId>) { return {EKind::Row, 0, true, TargetOf(T())}; }
	else if constexpr (IsA<T, std::vector>) { return {EKind::List, 0, false, {}, ValueTypeOf<typename T::value_type>}; }
	// clang-format on
	else
	{
		static_assert(CStruct<T>, "A property cannot hold this type. Give it DeclareFields, or a TIdValueTraits.");
		return {EKind::Struct, 0, true, {}, nullptr, FieldsOf<T>};
	}
}

template <class T>
const FValueType& ValueTypeOf()
{
	static const FValueType Type = DescribeValue<T>();
	return Type;
}

/** What a value holds, where Conform or its type has settled that it is a T. */
template <class T>
const T& Held(const FIdValue& Value)
{
	return std::get<T>(Value.Variant());
}

IDABLE_CORE_API FIdValue LoadStruct(const void* From, const std::vector<FFieldInfo>& Fields);
IDABLE_CORE_API void StoreStruct(void* To, const std::vector<FFieldInfo>& Fields, const FIdValue& Value);

template <class T>
FIdValue LoadValue(const T& From)
{
	if constexpr (CConverted<T>)
	{
		return LoadValue<TConverted<T>>(TIdValueTraits<T>::ToValue(From));
	}
	else if constexpr (std::is_enum_v<T>)
	{
		return static_cast<std::underlying_type_t<T>>(From);
	}
	else if constexpr (IsA<T, std::vector>)
	{
		FIdList List;
		List.reserve(From.size());
		for (const typename T::value_type& Element : From)
		{
			List.push_back(LoadValue(Element));
		}
		return List;
	}
	else if constexpr (CStruct<T>)
	{
		return LoadStruct(&From, FieldsOf<T>());
	}
	else
	{
		return From;
	}
}

template <class T>
void StoreValue(T& To, const FIdValue& Value)
{
	if constexpr (CConverted<T>)
	{
		TConverted<T> Converted = TIdValueTraits<T>::ToValue(To);
		StoreValue(Converted, Value);
		To = TIdValueTraits<T>::FromValue(Converted);
	}
	else if constexpr (std::is_enum_v<T>)
	{
		std::underlying_type_t<T> Number{};
		StoreValue(Number, Value);
		To = static_cast<T>(Number);
	}
	else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
	{
		const auto* const Small = Value.As<std::int64_t>();
		To = Small ? static_cast<T>(*Small) : static_cast<T>(Held<std::uint64_t>(Value));
	}
	else if constexpr (IsA<T, TId>)
	{
		To = T(Held<FAnyId>(Value).Raw());
	}
	else if constexpr (IsA<T, TRowId>)
	{
		To = T(Held<FAnyRowId>(Value).Index);
	}
	else if constexpr (IsA<T, std::vector>)
	{
		To.clear();
		for (const FIdValue& Each : Held<FIdList>(Value))
		{
			typename T::value_type Element{};
			StoreValue(Element, Each);
			To.push_back(std::move(Element));
		}
	}
	else if constexpr (CStruct<T>)
	{
		StoreStruct(&To, FieldsOf<T>(), Value);
	}
	else
	{
		To = Held<T>(Value);
	}
}
} // namespace Idable::Detail
