#pragma once

#include <Idable/Detail/TypeName.h>
#include <Idable/Id.h>

#include <string>
#include <string_view>

namespace Idable
{
/** The name of an id type or a table, interned. It is the same in every world and library of one process. */
class FIdTypeName
{
public:
	constexpr FIdTypeName() = default;
	IDABLE_CORE_API explicit FIdTypeName(std::string_view Text);

	template <class T>
	static FIdTypeName Of()
	{
		return Of(Detail::CppTypeOf<T>());
	}

	static constexpr FIdTypeName Of(Detail::FCppType Type)
	{
		FIdTypeName Name;
		Name.Number = Type.NameKey;
		return Name;
	}

	/** The text, which is valid until the process ends. */
	IDABLE_CORE_API std::string_view View() const;

	/** A small number for indexing. It depends on order, so it never leaves the process. */
	constexpr std::uint32_t Key() const { return Number; }

	constexpr explicit operator bool() const { return Number != 0; }
	friend constexpr auto operator<=>(FIdTypeName, FIdTypeName) = default;
	friend constexpr std::size_t hash_value(FIdTypeName Name) { return Name.Number; }

private:
	std::uint32_t Number = 0;
};

/** An id together with its type. A null one has no type. */
class FAnyId
{
public:
	constexpr FAnyId() = default;
	constexpr FAnyId(FIdTypeName InType, FRawId InRaw) : TypeName(InRaw != 0 ? InType : FIdTypeName()), Id(InRaw) {}
	constexpr FAnyId(FIdTypeName InType, EIdGroup InGroup, FRawId InIndex)
		: FAnyId(InType, TId<void>(InGroup, InIndex).Raw())
	{
	}

	template <class T>
	FAnyId(TId<T> InId) : FAnyId(FIdTypeName::Of<T>(), InId.Raw())
	{
	}

	constexpr FIdTypeName Type() const { return TypeName; }
	constexpr FRawId Raw() const { return Id.Raw(); }
	constexpr EIdGroup Group() const { return Id.Group(); }
	constexpr FRawId Index() const { return Id.Index(); }

	/** The typed id, or null if this one has another type. */
	template <class T>
	TId<T> As() const
	{
		return TId<T>(TypeName == FIdTypeName::Of<T>() ? Raw() : 0);
	}

	constexpr explicit operator bool() const { return Raw() != 0; }
	friend constexpr auto operator<=>(FAnyId, FAnyId) = default;

	friend constexpr std::size_t hash_value(FAnyId Any) { return GetTypeHash(Any); }
	friend constexpr std::uint32_t GetTypeHash(FAnyId Any) { return Any.Raw() + Any.TypeName.Key() * 0x9E3779B9U; }

private:
	FIdTypeName TypeName;
	TId<void> Id;
};

/** "Unit:TempSync.12", or "null". A package is shown by its number; ToString(Ids, Id) knows its name. */
IDABLE_CORE_API std::string ToString(FAnyId Id);

/** "TempSync", or a package's number. */
IDABLE_CORE_API std::string ToString(EIdGroup Group);
} // namespace Idable

template <>
struct std::hash<Idable::FAnyId>
{
	std::size_t operator()(Idable::FAnyId Id) const noexcept { return hash_value(Id); }
};
