#pragma once

#include "StandInCore.h"

#include <memory>

class UObject;
class UWorld;

#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define STAND_IN_PASTE(File, Line) File##_##Line
#define STAND_IN_BODY(File, Line) STAND_IN_PASTE(File, Line)
#define GENERATED_BODY() STAND_IN_BODY(CURRENT_FILE_ID, __LINE__)

#define STAND_IN_CLASS(Name, Parent, Copies, Notifies)                                                                 \
public:                                                                                                                \
	using Super = Parent;                                                                                              \
	static UClass* StaticClass()                                                                                       \
	{                                                                                                                  \
		return UClass::Declare(TEXT(#Name), Super::StaticClass(), [] { return new Name; });                            \
	}                                                                                                                  \
	static inline const bool bDeclared = StaticClass() != nullptr;                                                     \
	void CopyProperties(const UObject& From, ECopyWay Way) override                                                    \
	{                                                                                                                  \
		Super::CopyProperties(From, Way);                                                                              \
		Copies                                                                                                         \
	}                                                                                                                  \
	void CallRepNotifies() override                                                                                    \
	{                                                                                                                  \
		Super::CallRepNotifies();                                                                                      \
		Notifies                                                                                                       \
	}                                                                                                                  \
                                                                                                                       \
private:

/** How properties get from one object to another: through a level or a duplication, the network, or a save game. */
enum class ECopyWay : uint8
{
	Whole,
	Network,
	SaveGame,
};

template <class T>
struct TStructOpsTypeTraitsBase2
{
	static constexpr bool WithPostSerialize = false;
};

template <class T>
struct TStructOpsTypeTraits : TStructOpsTypeTraitsBase2<T>
{
};

template <class T>
void CopyValue(T& To, const T& From, ECopyWay Way)
{
	if constexpr (requires { To.CopyProperties(From, Way); })
	{
		To.CopyProperties(From, Way);
		if constexpr (static_cast<bool>(TStructOpsTypeTraits<T>::WithPostSerialize))
		{
			Way == ECopyWay::SaveGame ? To.PostSerialize(FArchive()) : void();
		}
	}
	else
	{
		To = From;
	}
}

template <class T>
void CopyValue(TArray<T>& To, const TArray<T>& From, ECopyWay Way)
{
	To.Reset();
	for (const T& Element : From)
	{
		T Copy{};
		CopyValue(Copy, Element, Way);
		To.Add(Copy);
	}
}

using FLifetimeProperty = FString;
#define DOREPLIFETIME(Class, Property) OutLifetimeProps.Add(TEXT(#Property))

inline constexpr uint32 RF_ClassDefaultObject = 1; // NOLINT(readability-identifier-naming)
inline constexpr uint32 RF_WasLoaded = 2;          // NOLINT(readability-identifier-naming)

class ENGINE_API UClass
{
public:
	/** One for each name in the process. */
	static UClass* Declare(const FString& CppName, UClass* Parent, std::function<UObject*()> Construct);
	static const std::vector<std::unique_ptr<UClass>>& All();

	UClass* GetSuperClass() const { return Parent; }
	FString GetName() const { return *CppName + 1; }
	bool IsChildOf(const UClass* Other) const { return this == Other || (Parent && Parent->IsChildOf(Other)); }
	UObject* GetDefaultObject();

	/** It lives until it is garbage, and that is collected. */
	UObject* MakeObject(UObject* Outer);

	FString CppName;
	UClass* Parent = nullptr;
	std::function<UObject*()> Construct;
	UObject* Default = nullptr;
};

class ENGINE_API UObject
{
public:
	UObject() = default;
	UObject(const UObject&) = delete;
	UObject& operator=(const UObject&) = delete;
	virtual ~UObject() = default;

	static UClass* StaticClass()
	{
		return UClass::Declare(TEXT("UObject"), nullptr, [] { return new UObject; });
	}
	UClass* GetClass() const { return OwnClass; }
	UObject* GetOuter() const { return OwnOuter; }
	FString GetPathName() const { return OwnPath; }
	virtual UWorld* GetWorld() const { return OwnOuter ? OwnOuter->GetWorld() : nullptr; }
	bool HasAnyFlags(uint32 Wanted) const { return (OwnFlags & Wanted) != 0; }
	bool IsTemplate() const { return HasAnyFlags(RF_ClassDefaultObject) || (OwnOuter && OwnOuter->IsTemplate()); }
	void Modify() { bModified = true; }
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>&) const {}

	// The stand-in's own.
	virtual void CopyProperties(const UObject&, ECopyWay) {}
	virtual void CallRepNotifies() {}
	bool Replicates(const FString& Property) const;

	UClass* OwnClass = nullptr;
	UObject* OwnOuter = nullptr;
	FString OwnPath;
	uint32 OwnFlags = 0;
	bool bGarbage = false;
	bool bModified = false;
	std::shared_ptr<UObject*> Token = std::make_shared<UObject*>(this);
};

/** Frees what is garbage, or lies in garbage. */
ENGINE_API void CollectGarbage();

inline bool IsValid(const UObject* Object)
{
	return Object && !Object->bGarbage;
}

template <class T>
T* NewObject(UObject* Outer)
{
	return static_cast<T*>(T::StaticClass()->MakeObject(Outer));
}

template <class T>
T* GetMutableDefault()
{
	return static_cast<T*>(T::StaticClass()->GetDefaultObject());
}

template <class T>
const T* GetDefault()
{
	return GetMutableDefault<T>();
}

template <class T>
using TObjectPtr = T*;

template <class T>
class TWeakObjectPtr
{
public:
	TWeakObjectPtr() = default;
	TWeakObjectPtr(T* Object) : Token(Object->Token) {}

	T* Get(bool bEvenIfGarbage = false) const
	{
		const auto Held = Token.lock();
		return Held && (bEvenIfGarbage || IsValid(*Held)) ? static_cast<T*>(*Held) : nullptr;
	}

private:
	std::weak_ptr<UObject*> Token;
};

using UDeveloperSettings = UObject;
using UBlueprintFunctionLibrary = UObject;
