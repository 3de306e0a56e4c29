#pragma once

#include <Idable/Cast.h>
#include <Idable/Declaration.h>
#include <Idable/Detail/Blocks.h>
#include <Idable/Detail/MapTable.h>
#include <Idable/Detail/Spawning.h>
#include <Idable/Detail/Walk.h>
#include <Idable/Log.h>
#include <Idable/Registry.h>

namespace Idable
{
class FIdCatalog;

/** Only the authority issues ids in the Sync groups. A replica adopts them. */
enum class EIdRole : std::uint8_t
{
	Authority,
	Replica,
};

struct FIdSettings
{
	EIdRole Role = EIdRole::Authority;
	std::uint32_t RememberedDeletions = 4096; ///< How many dead ids of each type Why can place.
	FIdLogSink Log = LogToStandardError;
};

namespace Detail
{
enum class ETypeEvent : std::uint8_t
{
	Registered,
	Changed,
	Deleting,
	Deleted,
	Unloaded,
};
} // namespace Detail

/**
 * One world's ids. An id resolves to the object that it was issued for, or to nothing, and Why says why.
 * It belongs to one thread, but any number of threads may Find at once while none writes.
 */
class FIdSubsystem
{
public:
	IDABLE_CORE_API explicit FIdSubsystem(EIdRole InRole = EIdRole::Authority);
	IDABLE_CORE_API explicit FIdSubsystem(FIdSettings Settings);
	FIdSubsystem(const FIdSubsystem&) = delete;
	FIdSubsystem& operator=(const FIdSubsystem&) = delete;

	/** Deletes what is left. It must not be destroyed from one of its own slots or walks. */
	IDABLE_CORE_API ~FIdSubsystem();

	// ---- Declaring. Needed for properties, methods and access by name; ids work without it.

	template <class T>
	TIdDeclaration<T, false> RegisterType()
	{
		Detail::RequireIdType<T>();
		return {*this, DeclareType(Detail::CppTypeOf<T>())};
	}

	template <class C>
	TIdDeclaration<C, true> RegisterClass()
	{
		return {*this, DeclareClass(Detail::ClassInfoOf<C>())};
	}

	// ---- Giving ids. An object gets all the ids of its dynamic class, or none.

	/** Issues fresh ids to an object that the caller owns. */
	template <class C>
	TIdResult<> Register(C& Object, std::optional<EIdGroup> Group = {})
	{
		return RegisterAs(Object, Detail::BestClassInfo(Object), Group);
	}

	/**
	 * Registers a range of objects, or of pointers to them, in order and with the same events. It stops at the first
	 * that is refused, and the earlier ones stay registered. No slot may change the range, or end an object in it that
	 * is still to come.
	 */
	template <class TRange>
	TIdResult<> RegisterAll(TRange&& Objects, std::optional<EIdGroup> Group = {})
	{
		Detail::TBlock<Detail::FNewcomer> Block;
		for (auto&& Element : Objects)
		{
			Block.Add(Detail::NewcomerOf(Element));
			if (Block.IsFull())
			{
				IDABLE_TRY(RegisterBlock(Block.Take(), Group));
			}
		}
		return RegisterBlock(Block.Take(), Group);
	}

	/**
	 * Gives an object ids that came from elsewhere: one for each type, in any order, all of one group. On a client
	 * whose server hides them, it succeeds, and the object stays unloaded until the server shows it.
	 */
	template <class C>
	TIdResult<> Adopt(C& Object, std::span<const FAnyId> Given)
	{
		return AdoptAs(Object, Detail::BestClassInfo(Object), Given);
	}

	template <class C, std::convertible_to<FAnyId>... TIds>
	TIdResult<> Adopt(C& Object, TIds... Given)
	{
		return Adopt(Object, std::array<FAnyId, sizeof...(TIds)>{Given...});
	}

	/** Makes and registers an object that the subsystem owns, and destroys in the first Tick after its deletion. */
	template <class C, class... TArguments>
	TIdResult<C&> Spawn(TArguments&&... Arguments)
	{
		return Detail::SpawnTyped<C>(*World, {}, std::forward<TArguments>(Arguments)...);
	}

	template <class C, class... TArguments>
	TIdResult<C&> SpawnIn(EIdGroup Group, TArguments&&... Arguments)
	{
		return Detail::SpawnTyped<C>(*World, Group, std::forward<TArguments>(Arguments)...);
	}

	// ---- Ending ids.

	/** Deletes a live or unloaded object. False if there was none. */
	IDABLE_CORE_API bool Delete(FAnyId Id, FIdSite Site = FIdSite::Here());

	/**
	 * Deletes a range of TId or FAnyId, in order and with the same events. It returns how many of them it deleted
	 * itself, and not through a slot or a link. No slot may change the range.
	 */
	template <class TRange>
	std::size_t DeleteAll(TRange&& Doomed, FIdSite Site = FIdSite::Here())
	{
		std::size_t Deleted = 0;
		Detail::TBlock<FAnyId> Block;
		for (const auto& Id : Doomed)
		{
			Block.Add(Id);
			if (Block.IsFull())
			{
				Deleted += DeleteBlock(Block.Take(), Site);
			}
		}
		return Deleted + DeleteBlock(Block.Take(), Site);
	}

	/** For streaming: the ids stop resolving but stay reserved, with any saved properties, until Adopt or Delete. */
	IDABLE_CORE_API TIdResult<> Unload(FIdObject& Object);

	/** Starts the next frame. Outside slots and walks, it also destroys deleted objects and fires waiting events. */
	IDABLE_CORE_API void Tick();

	// ---- Finding. A miss is null.

	template <class T>
	T* Find(TId<T> Id) const
	{
		return Detail::FromSlot<T>(Maps.Find(Detail::SpellingKeyOf<T>(), Id.Raw()));
	}

	FIdObject* Find(FAnyId Id) const { return Detail::FAccess::Object(Maps.Find(Id.Type().Key(), Id.Raw())); }

	template <class T>
	const TIdRegistry<T> Registry()
	{
		const Detail::FCppType Type = Detail::CppTypeOf<T>();
		if (!Maps.Has(Type.SpellingKey))
		{
			RegisterType<T>();
		}
		return TIdRegistry<T>(Maps.At(Type.SpellingKey));
	}

	/** The same live object's id of type T. */
	template <class T>
	TId<T> Convert(FAnyId Id) const
	{
		const IIdable<T>* const Found = IdCast<T>(Find(Id));
		return Found ? Found->GetId() : TId<T>();
	}

	template <class T>
	std::size_t Count() const
	{
		return Maps.At(Detail::SpellingKeyOf<T>()).Size();
	}

	std::size_t Count(FIdTypeName Type) const { return Maps.At(Type.Key()).Size(); }

	/** Calls Visit(T&) in id order, until it returns false. Skips objects deleted or registered during the walk. */
	template <class T, class TVisit>
	IDABLE_INLINE void ForEach(TVisit&& Visit) const
	{
		Detail::FWalk(*World, Maps.At(Detail::SpellingKeyOf<T>()))
			.Run([](Detail::FIdSlot* Slot) { return Detail::FromSlot<T>(Slot); }, Visit);
	}

	/** The same, with Visit(FIdObject&). */
	template <class TVisit>
	IDABLE_INLINE void ForEach(FIdTypeName Type, TVisit&& Visit) const
	{
		Detail::FWalk(*World, Maps.At(Type.Key()))
			.Run([](Detail::FIdSlot* Slot) { return Detail::FAccess::Object(Slot); }, Visit);
	}

	/** The object with the lowest id of type T, or null: for a type that has only one. */
	template <class T>
	T* First() const
	{
		T* Found = nullptr;
		ForEach<T>(
			[&Found](T& Object)
			{
				Found = &Object;
				return false;
			});
		return Found;
	}

	IDABLE_CORE_API FIdExplanation Why(FAnyId Id) const;

	// ---- Aliases: a designer's name for one live or unloaded object. Letter case does not matter.

	/** Takes any id of the object, and letters, digits and underscores that no other object has. "" removes it. */
	IDABLE_CORE_API TIdResult<> SetAlias(FAnyId Id, std::string_view Alias);

	/** The id of type T of the object with this alias. Null if there is none, or if it has no id of that type. */
	template <class T>
	TId<T> FindAlias(std::string_view Alias) const
	{
		return TId<T>(FindAlias(Alias, FIdTypeName::Of<T>()).Raw());
	}

	/** The same for a type by its name. Without one, it gives the object's first id. */
	IDABLE_CORE_API FAnyId FindAlias(std::string_view Alias, FIdTypeName Type = {}) const;

	/** The alias that finds this object. It is empty if there is none, and while the object's alias is inactive. */
	IDABLE_CORE_API std::string AliasOf(FAnyId Id) const;

	// ---- Events. Include Signals.h to connect. A reset does not disconnect slots.

	/** After the object's properties are set, however it came. */
	template <class T>
	const TIdSignal<T&> OnRegistered()
	{
		return SignalOf<T, T&>(Detail::ETypeEvent::Registered);
	}

	/** After MarkChanged. The slot can take the property's name as well, which is empty for "any". */
	template <class T>
	const TIdSignal<T&> OnChanged()
	{
		return SignalOf<T, T&>(Detail::ETypeEvent::Changed);
	}

	/** The object is whole, and all of its ids still resolve. */
	template <class T>
	const TIdSignal<T&> OnDeleting()
	{
		return SignalOf<T, T&>(Detail::ETypeEvent::Deleting);
	}

	/** The id no longer resolves. For an object that ended in a destructor or a move, this waits for Tick. */
	template <class T>
	const TIdSignal<TId<T>> OnDeleted()
	{
		return SignalOf<T, TId<T>>(Detail::ETypeEvent::Deleted);
	}

	/** The id no longer resolves, but can come back. */
	template <class T>
	const TIdSignal<TId<T>> OnUnloaded()
	{
		return SignalOf<T, TId<T>>(Detail::ETypeEvent::Unloaded);
	}

	/** A load or a connection has started an epoch: drop every id kept outside a declared property. */
	IDABLE_CORE_API const TIdSignal<void> OnReset();

	/** True while a load, a connection or the shutdown deletes objects, so that a slot can tell that from a death. */
	IDABLE_CORE_API bool IsResetting() const;

	/**
	 * True in the setters, hooks and slots of an object that is coming back: from a save, in a server's snapshot, or by
	 * an adoption with kept values. It is false in those of a new object, even of one that such a hook spawns.
	 */
	IDABLE_CORE_API bool IsRestoring() const;

	// ---- The world.

	IDABLE_CORE_API EIdRole Role() const;
	IDABLE_CORE_API std::uint64_t Frame() const;
	IDABLE_CORE_API void Log(EIdLogLevel Level, std::string_view Message) const;

	/** The names of packages and rows, and the redirects. Include Catalog.h to use it. */
	IDABLE_CORE_API FIdCatalog& Catalog();
	IDABLE_CORE_API const FIdCatalog& Catalog() const;

	/** Expires with the subsystem. For Signals2's track_foreign, and for FCommandTable::Add. */
	IDABLE_CORE_API std::weak_ptr<const void> Lifetime() const;

	/** Checks every invariant, in time linear in the number of objects. For tests. */
	IDABLE_CORE_API TIdResult<> Validate() const;

private:
	friend Detail::FWorld;

	template <class T, class TArgument>
	TIdSignal<TArgument> SignalOf(Detail::ETypeEvent Event)
	{
		Detail::RequireIdType<T>();
		return TIdSignal<TArgument>(TypeSignal(Detail::CppTypeOf<T>(), Event));
	}

	IDABLE_CORE_API Detail::FSignal& TypeSignal(Detail::FCppType Type, Detail::ETypeEvent Event);
	IDABLE_CORE_API TIdResult<Detail::FDeclared&> DeclareType(Detail::FCppType Type);
	IDABLE_CORE_API TIdResult<Detail::FDeclared&> DeclareClass(const Detail::FClassInfo& Info);
	IDABLE_CORE_API TIdResult<> RegisterAs(
		FIdObject& Object, const Detail::FClassInfo& Info, std::optional<EIdGroup> Group);
	IDABLE_CORE_API TIdResult<> RegisterBlock(std::span<const Detail::FNewcomer> Block, std::optional<EIdGroup> Group);
	IDABLE_CORE_API std::size_t DeleteBlock(std::span<const FAnyId> Block, FIdSite Site);
	IDABLE_CORE_API TIdResult<> AdoptAs(
		FIdObject& Object, const Detail::FClassInfo& Info, std::span<const FAnyId> Given);

	Detail::FMapTable Maps;
	std::unique_ptr<Detail::FWorld> World;
};
} // namespace Idable
