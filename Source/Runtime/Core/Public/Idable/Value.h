#pragma once

#include <Idable/AnyId.h>
#include <Idable/NameId.h>
#include <Idable/RowId.h>

#include <concepts>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace Idable
{
class FIdValue;
struct FIdEntry;

using FIdList = std::vector<FIdValue>;

/** Named values in order: a struct's fields, or an object's properties. */
using FIdRecord = std::vector<FIdEntry>;

/** Anything that a property can hold, or nothing. An integer is a uint64_t only if it does not fit an int64_t. */
class FIdValue
{
public:
	using FVariant = std::variant<std::monostate, bool, std::int64_t, std::uint64_t, float, double, std::string,
		FNameId, FAnyId, FAnyRowId, FIdList, FIdRecord>;

	// Compiled once, in Core: every reader of this header would otherwise instantiate the recursive variant's.
	IDABLE_CORE_API FIdValue() noexcept;
	IDABLE_CORE_API FIdValue(const FIdValue& Other);
	IDABLE_CORE_API FIdValue(FIdValue&& Other) noexcept;
	IDABLE_CORE_API FIdValue& operator=(const FIdValue& Other);
	IDABLE_CORE_API FIdValue& operator=(FIdValue&& Other) noexcept;
	IDABLE_CORE_API ~FIdValue();

	IDABLE_CORE_API FIdValue(float Number);
	IDABLE_CORE_API FIdValue(double Number);
	IDABLE_CORE_API FIdValue(std::string Text);
	IDABLE_CORE_API FIdValue(std::string_view Text);
	IDABLE_CORE_API FIdValue(const char* Text);
	IDABLE_CORE_API FIdValue(FNameId Name);
	IDABLE_CORE_API FIdValue(FAnyId Id);
	IDABLE_CORE_API FIdValue(FAnyRowId Row);
	IDABLE_CORE_API FIdValue(FIdList List);
	IDABLE_CORE_API FIdValue(FIdRecord Record);

	template <std::integral T>
	FIdValue(T Number) : FIdValue(Widen(Number), FWide())
	{
	}

	template <class T>
	FIdValue(TId<T> Id) : FIdValue(FAnyId(Id))
	{
	}

	template <class T>
	FIdValue(TRowId<T> Row) : FIdValue(FAnyRowId{FIdTypeName::Of<T>(), Row.Index()})
	{
	}

	/** The T that this holds, or null. T is one of FVariant's alternatives. */
	template <class T>
	const T* As() const
	{
		return std::get_if<T>(&Stored);
	}

	template <class T>
	T* As()
	{
		return std::get_if<T>(&Stored);
	}

	bool IsNothing() const { return Stored.index() == 0; }

	/** For std::visit. A later version can add alternatives, so give the visitor a fallback. */
	const FVariant& Variant() const { return Stored; }

	IDABLE_CORE_API bool operator==(const FIdValue& Other) const;

private:
	struct FWide
	{
	};

	template <class T>
	static auto Widen(T Number)
	{
		using FInteger = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
		return static_cast<std::conditional_t<std::is_same_v<T, bool>, bool, FInteger>>(Number);
	}

	IDABLE_CORE_API FIdValue(bool bValue, FWide);
	IDABLE_CORE_API FIdValue(std::int64_t Number, FWide);
	IDABLE_CORE_API FIdValue(std::uint64_t Number, FWide);

	FVariant Stored;
};

struct FIdEntry
{
	std::string Name;
	FIdValue Value;

	bool operator==(const FIdEntry&) const = default;
};
} // namespace Idable
