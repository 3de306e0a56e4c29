#pragma once

#include "StandInObject.h"

class AActor;

// NOLINTBEGIN(readability-identifier-naming)
enum ENetMode : uint8
{
	NM_Standalone,
	NM_DedicatedServer,
	NM_ListenServer,
	NM_Client,
};

struct EWorldType
{
	enum Type : uint8
	{
		Game,
		Editor,
		PIE
	};
};

struct EEndPlayReason
{
	enum Type : uint8
	{
		Destroyed,
		LevelTransition,
		EndPlayInEditor,
		RemovedFromWorld,
		Quit
	};
};
// NOLINTEND(readability-identifier-naming)

enum class ESpawnActorCollisionHandlingMethod : uint8
{
	AlwaysSpawn,
};

struct FURL
{
};
struct FSubsystemCollectionBase
{
};
struct TStatId
{
};
#define RETURN_QUICK_DECLARE_CYCLE_STAT(Name, Group)                                                                   \
	return {}

class ENGINE_API UActorComponent : public UObject
{
	STAND_IN_CLASS(UActorComponent, UObject, , )

public:
	AActor* GetOwner() const;
	void RegisterComponent();
	virtual void BeginPlay() {}
	virtual void EndPlay(EEndPlayReason::Type) {}

	bool bSent = false;

protected:
	virtual void OnRegister() {}
	void SetIsReplicatedByDefault(bool bValue) { bSent = bValue; }
};

class ENGINE_API AActor : public UObject
{
	STAND_IN_CLASS(AActor, UObject, , )

public:
	ENetMode GetNetMode() const;
	bool GetIsReplicated() const { return bReplicates; }
	bool HasAuthority() const { return !bFromServer; }
	bool IsNetStartupActor() const { return bReplicates && HasAnyFlags(RF_WasLoaded); }
	const FGuid& GetActorGuid() const { return ActorGuid; }
	void FinishSpawning(const FTransform&);
	void DispatchBeginPlay();

	/** Only the server destroys what it replicates. During BeginPlay, this waits for the end of it. */
	bool Destroy();

	template <class T>
	T* FindComponentByClass() const
	{
		const auto Found = std::find_if(Parts.begin(), Parts.end(),
			[](const UObject* Part) { return Part->GetClass()->IsChildOf(T::StaticClass()); });
		return Found == Parts.end() ? nullptr : static_cast<T*>(*Found);
	}

	template <class T>
	T* CreateDefaultSubobject(FName)
	{
		return static_cast<T*>(Parts.emplace_back(NewObject<T>(this)));
	}

	// The stand-in's own.
	void RouteEndPlay(EEndPlayReason::Type Reason);

	/** With those of its components. From the network, it also calls their RepNotify functions. */
	void TakeProperties(const AActor& From, ECopyWay Way);

	bool bReplicates = false;
	bool bFromServer = false;
	FGuid ActorGuid = FGuid::NewGuid();
	std::vector<UActorComponent*> Parts;

private:
	bool bBeginning = false;
	bool bPlaying = false;
	bool bDoomed = false;
};

class ENGINE_API UTickableWorldSubsystem : public UObject
{
	STAND_IN_CLASS(UTickableWorldSubsystem, UObject, , )

public:
	virtual void Initialize(FSubsystemCollectionBase&) {}
	virtual void Deinitialize() {}
	virtual void OnWorldBeginPlay(UWorld&) {}
	virtual void Tick(float) {}
	virtual bool IsTickableWhenPaused() const { return false; }
	virtual TStatId GetStatId() const { return {}; }

protected:
	friend UWorld;
	virtual bool DoesSupportWorldType(EWorldType::Type) const { return false; }
};

class ENGINE_API UWorld : public UObject
{
	STAND_IN_CLASS(UWorld, UObject, , )

public:
	static UWorld* CreateWorld(EWorldType::Type InType, bool bInformEngine);
	void InitializeActorsForPlay(const FURL&) {}
	void BeginPlay();

	/** Ends the subsystems. Whether the actors have ended play by then is up to the caller. */
	void DestroyWorld(bool bInformEngine);

	UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }
	ENetMode GetNetMode() const { return NetMode; }

	template <class T>
	T* GetSubsystem() const
	{
		const auto Found = std::find_if(Subsystems.begin(), Subsystems.end(),
			[](const UObject* Each) { return Each->GetClass() == T::StaticClass(); });
		return Found == Subsystems.end() ? nullptr : static_cast<T*>(*Found);
	}

	template <class T>
	T* SpawnActorDeferred(UClass* Class, const FTransform& = {}, AActor* = nullptr, AActor* = nullptr,
		ESpawnActorCollisionHandlingMethod = {})
	{
		T* const Actor = static_cast<T*>(Class->MakeObject(this));
		Actors.emplace_back(Actor);
		return Actor;
	}

	template <class T>
	T* SpawnActor(UClass* Class = T::StaticClass())
	{
		T* const Actor = SpawnActorDeferred<T>(Class);
		Actor->FinishSpawning({});
		return Actor;
	}

	// The stand-in's own.
	void Tick();
	void EndPlay(EEndPlayReason::Type Reason);

	EWorldType::Type WorldType = EWorldType::Game;
	ENetMode NetMode = NM_Standalone;
	bool bBegunPlay = false;

private:
	std::vector<UTickableWorldSubsystem*> Subsystems;
	std::vector<TWeakObjectPtr<AActor>> Actors;
};

struct UEngine
{
	UEngine& CreateNewWorldContext(EWorldType::Type) { return *this; }
	void SetCurrentWorld(UWorld*) {}
	void DestroyWorldContext(UWorld*) {}
};

ENGINE_API extern UEngine* GEngine;
