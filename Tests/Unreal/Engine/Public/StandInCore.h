#pragma once

#include "StandInPlatform.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

class FString
{
public:
	FString() = default;
	FString(const TCHAR* InText) : Text(InText) {}
	FString(int32 Count, const TCHAR* InText) : Text(InText, InText + Count) {}

	ENGINE_API static FString FromInt(int32 Number);
	const TCHAR* operator*() const { return Text.c_str(); }
	int32 Len() const { return static_cast<int32>(Text.size()); }
	bool IsEmpty() const { return Text.empty(); }
	bool Contains(const TCHAR* Part) const { return Text.find(Part) != std::u16string::npos; }
	FString operator+(const FString& Other) const { return (Text + Other.Text).c_str(); }

	/** Ignores letter case. */
	ENGINE_API bool operator==(const FString& Other) const;

private:
	std::u16string Text;
};

template <class TChar>
struct TConvertedText
{
	const TChar* Get() const { return Text.c_str(); }
	int32 Length() const { return static_cast<int32>(Text.size()); }

	std::basic_string<TChar> Text;
};

struct ENGINE_API FTCHARToUTF8 : TConvertedText<char>
{
	FTCHARToUTF8(const TCHAR* From, int32 Count);
};

struct ENGINE_API FUTF8ToTCHAR : TConvertedText<TCHAR>
{
	FUTF8ToTCHAR(const char* From, int32 Count);
};

#define NAME_SIZE 1024
#define NAME_None FName()

/** As in a packaged game, it keeps the letter case in which the process first met it. */
class ENGINE_API FName
{
public:
	FName() = default;
	FName(const TCHAR* Text);

	FString ToString() const;
	bool IsNone() const { return Number == 0; }
	bool operator==(const FName&) const = default;

private:
	std::size_t Number = 0;
};

template <class T, class TAllocator = void>
class TArray
{
public:
	TArray() = default;
	TArray(std::initializer_list<T> List) : Elements(List) {}
	TArray(const T* First, int32 Count) : Elements(First, First + Count) {}

	int32 Num() const { return static_cast<int32>(Elements.size()); }
	bool IsEmpty() const { return Elements.empty(); }
	const T* GetData() const { return Elements.data(); }
	void Add(const T& Element) { Elements.push_back(Element); }
	void Reset() { Elements.clear(); }
	const T& operator[](int32 At) const { return Elements.at(static_cast<std::size_t>(At)); }
	bool operator==(const TArray&) const = default;
	auto begin() const { return Elements.begin(); }
	auto end() const { return Elements.end(); }

private:
	std::vector<T> Elements;
};

struct FVector
{
	ENGINE_API static const FVector ZeroVector;

	double X;
	double Y;
	double Z;
};

struct FTransform
{
	ENGINE_API static const FTransform Identity;
};

struct FGuid
{
	ENGINE_API static FGuid NewGuid();
	bool operator==(const FGuid&) const = default;
	bool operator<(const FGuid& Other) const { return A < Other.A; }
	friend uint32 GetTypeHash(const FGuid& Guid) { return Guid.A; }

	uint32 A = 0;
};

struct FMath
{
	static int32 Clamp(int32 Number, int32 Least, int32 Most) { return std::clamp(Number, Least, Most); }
};

/** Only ever a save game that is being read. */
class FArchive
{
public:
	bool IsLoading() const { return true; }
	bool IsSaveGame() const { return true; }
	bool IsPersistent() const { return true; }
	bool IsNetArchive() const { return false; }
};

template <class... Ts>
class TMulticastDelegate
{
public:
	void AddLambda(std::function<void(Ts...)> Listener) { Listeners.push_back(std::move(Listener)); }
	void AddStatic(void (*Listener)(Ts...)) { AddLambda(Listener); }

	void Broadcast(Ts... Arguments) const
	{
		for (const auto& Listener : std::vector(Listeners))
		{
			Listener(Arguments...);
		}
	}

private:
	std::vector<std::function<void(Ts...)>> Listeners;
};

#define DECLARE_MULTICAST_DELEGATE_OneParam(Name, Parameter) using Name = TMulticastDelegate<Parameter>
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE(Name) using Name = TMulticastDelegate<>
