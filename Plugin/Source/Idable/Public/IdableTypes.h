#pragma once

// Lets a declared property hold an FString, an FName, an FVector, or a TArray of anything that it can hold.

#include "CoreMinimal.h"

#include <Idable/Core.h>

namespace Idable
{
inline std::string ToUtf8(const FString& Text)
{
	const FTCHARToUTF8 Converted(*Text, Text.Len());
	return {reinterpret_cast<const char*>(Converted.Get()), static_cast<std::size_t>(Converted.Length())};
}

inline FString FromUtf8(std::string_view Text)
{
	const FUTF8ToTCHAR Converted(Text.data(), static_cast<int32>(Text.size()));
	return FString(Converted.Length(), Converted.Get());
}

template <>
struct TIdValueTraits<FString>
{
	static std::string ToValue(const FString& Text) { return ToUtf8(Text); }
	static FString FromValue(const std::string& Text) { return FromUtf8(Text); }
};

/** None is the null name. So is a text that is too long for an FName, which would otherwise stop the engine. */
template <>
struct TIdValueTraits<FName>
{
	static FNameId ToValue(FName Name) { return Name.IsNone() ? FNameId() : FNameId(ToUtf8(Name.ToString())); }

	static FName FromValue(FNameId Name)
	{
		const FString Text = FromUtf8(Name.View());
		return Text.Len() < NAME_SIZE ? FName(*Text) : FName();
	}
};

template <>
struct TIdValueTraits<FVector>
{
	static void DeclareFields(TIdFields<FVector>& Fields)
	{
		Fields.Property("X", &FVector::X).Property("Y", &FVector::Y).Property("Z", &FVector::Z);
	}
};

template <class T, class TAllocator>
struct TIdValueTraits<TArray<T, TAllocator>>
{
	static std::vector<T> ToValue(const TArray<T, TAllocator>& Array)
	{
		return std::vector<T>(Array.GetData(), Array.GetData() + Array.Num());
	}

	static TArray<T, TAllocator> FromValue(const std::vector<T>& Elements)
	{
		TArray<T, TAllocator> Array;
		for (const T& Element : Elements)
		{
			Array.Add(Element);
		}
		return Array;
	}
};
} // namespace Idable
