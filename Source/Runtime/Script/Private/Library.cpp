// The table Ids. Ids.lua describes it for editors and type checkers.

#include "Handle.h"
#include "Values.h"

#include <Idable/Catalog.h>
#include <Idable/Reflection.h>

namespace Idable::Detail::Lua
{
namespace
{
TIdResult<int> SpawnObject(FBinding& Binding, FIdSubsystem& Ids, lua_State* L)
{
	IDABLE_TRY_LET(Name, ExpectText(L, 1, "the name of a class"));
	IDABLE_TRY_LET(Class, FindClass(Ids, Name));
	std::optional<EIdGroup> Group;
	if (!lua_isnoneornil(L, 3))
	{
		IDABLE_TRY_LET(GroupName, ExpectText(L, 3, "the name of a group"));
		IDABLE_TRY_LET(Found, Ids.Catalog().FindGroup(GroupName));
		Group = Found;
	}
	if (!lua_isnoneornil(L, 2) && !lua_istable(L, 2))
	{
		return Fail(EIdError::InvalidValue, "Expected a table of properties, but got ", luaL_typename(L, 2), '.');
	}
	const auto TypeOf = [&](std::string_view Property)
	{
		const TIdResult<std::size_t> Index = FindProperty(Class, Property);
		return Index ? Class.Properties[*Index]->Type : nullptr;
	};
	FIdRecord Values;
	IDABLE_TRY(lua_istable(L, 2) ? FValueReader(Binding, L).ReadRecord(2, TypeOf, Values) : TIdResult<>());
	IDABLE_TRY_LET(Given, SpawnByName(Ids, Name, std::move(Values), Group));
	return Return(Binding, L, Given.front());
}

/** From an id's text, or from a type and a raw id. */
TIdResult<FAnyId> IdFromArguments(const FIdSubsystem& Ids, lua_State* L)
{
	if (lua_gettop(L) < 2)
	{
		IDABLE_TRY_LET(Text, ExpectText(L, 1, "an id's text, such as \"Unit:TempSync.12\""));
		return ParseId(Ids, Text);
	}
	IDABLE_TRY_LET(Type, ExpectType(Ids, L, 1));
	int bWhole = 0;
	const lua_Integer Raw = lua_type(L, 2) == LUA_TNUMBER ? lua_tointegerx(L, 2, &bWhole) : 0;
	if (bWhole == 0 || !std::in_range<FRawId>(Raw))
	{
		return Fail(EIdError::InvalidId, "A raw id is a whole number from 0 to ", ~FRawId{0}, '.');
	}
	return FAnyId(Type, static_cast<FRawId>(Raw));
}

TIdResult<int> FindHandle(FBinding& Binding, FIdSubsystem& Ids, lua_State* L)
{
	const TIdResult<FAnyId> Id = IdFromArguments(Ids, L);
	if (!Id && Id.Error().Code != EIdError::MissingPackage)
	{
		return Id.Error();
	}
	return Return(Binding, L, Id && Ids.Find(*Id) ? *Id : FAnyId());
}

/** The ids that a walk has yet to visit follow this in its userdata. */
struct FScriptWalk
{
	std::uint32_t Epoch = 0;
	std::uint32_t Next = 0;
	std::uint32_t Count = 0;

	FAnyId* Ids() { return reinterpret_cast<FAnyId*>(this + 1); }
};

/** Its second upvalue is the walk. Can raise. */
int StepWalk(lua_State* L)
{
	const auto* const Anchor = static_cast<const FAnchor*>(lua_touserdata(L, lua_upvalueindex(1)));
	for (auto& Walk = *static_cast<FScriptWalk*>(lua_touserdata(L, lua_upvalueindex(2))); Walk.Next < Walk.Count;)
	{
		const FHandle Candidate{Anchor, Walk.Ids()[Walk.Next++], Walk.Epoch};
		if (const FIdObject* const Object = Resolve(Candidate); Object && !Object->IsDeleted())
		{
			PushHandle(*Anchor->Binding, L, Candidate.Id);
			return 1;
		}
	}
	return 0;
}

TIdResult<int> BeginWalk(FBinding& Binding, FIdSubsystem& Ids, lua_State* L)
{
	IDABLE_TRY_LET(Type, ExpectType(Ids, L, 1));
	std::vector<FAnyId> All;
	Ids.ForEach(Type,
		[&](const FIdObject& Object)
		{
			const std::vector<FIdTypeName>& Types = ClassOf(Object).Types;
			All.push_back(
				IdAt(Object, static_cast<std::size_t>(std::find(Types.begin(), Types.end(), Type) - Types.begin())));
		});
	const FScriptWalk Walk{Binding.Epoch, 0, static_cast<std::uint32_t>(All.size())};
	return Protect(L,
		[&]
		{
			Binding.PushPart(L, EPart::Anchor);
			void* const Memory = lua_newuserdatauv(L, sizeof(Walk) + All.size() * sizeof(FAnyId), 0);
			std::uninitialized_copy(All.begin(), All.end(), (::new (Memory) FScriptWalk(Walk))->Ids());
			lua_pushcclosure(L, StepWalk, 2);
		});
}

TIdResult<int> CountObjects(FBinding& Binding, FIdSubsystem& Ids, lua_State* L)
{
	IDABLE_TRY_LET(Type, ExpectType(Ids, L, 1));
	return Return(Binding, L, Ids.Count(Type));
}

TIdResult<int> ExplainHandle(FBinding& Binding, FIdSubsystem&, lua_State* L)
{
	IDABLE_TRY_LET(Handle, ExpectHandle(Binding, L, 1));
	const FIdExplanation Why = Explain(Handle);
	IDABLE_TRY(Return(Binding, L, ToString(Why.State)));
	IDABLE_TRY(Return(Binding, L, Why.Message));
	return 2;
}

TIdResult<int> NameClass(FBinding& Binding, FIdSubsystem&, lua_State* L)
{
	IDABLE_TRY_LET(Object, ExpectObject(Binding, L, 1));
	return Return(Binding, L, ClassNameOf(Object));
}

TIdResult<int> GiveRaw(FBinding& Binding, FIdSubsystem&, lua_State* L)
{
	IDABLE_TRY(ExpectObject(Binding, L, 1));
	return Return(Binding, L, HandleAt(Binding, L, 1)->Id.Raw());
}

TIdResult<int> IsAuthority(FBinding& Binding, FIdSubsystem& Ids, lua_State* L)
{
	return Return(Binding, L, Ids.Role() == EIdRole::Authority);
}

TIdResult<int> ConnectTick(FBinding& Binding, FIdSubsystem&, lua_State* L)
{
	return Binding.Listeners.Connect(L, 1, {}, {});
}

TIdResult<const FIdTable&> ExpectTable(const FBinding& Binding, lua_State* L)
{
	IDABLE_TRY_LET(Name, ExpectText(L, 1, "the name of a table"));
	if (!Binding.Content)
	{
		return Fail(EIdError::NotFound, "The game has given its scripts no tables. It can with SetContent.");
	}
	return Binding.Content->Table(Name);
}

TIdResult<int> ListRows(FBinding& Binding, FIdSubsystem&, lua_State* L)
{
	IDABLE_TRY_LET(Table, ExpectTable(Binding, L));
	FIdList Names;
	for (std::uint32_t Row = 1; Row <= Table.RowCount(); ++Row)
	{
		Names.emplace_back(Table.RowName(Row));
	}
	return Return(Binding, L, std::move(Names));
}

TIdResult<int> CopyColumn(FBinding& Binding, FIdSubsystem&, lua_State* L)
{
	IDABLE_TRY_LET(Table, ExpectTable(Binding, L));
	IDABLE_TRY_LET(Name, ExpectText(L, 2, "the name of a column"));
	IDABLE_TRY_LET(Column, Table.FindColumn(Name));
	FIdRecord Cells;
	for (std::uint32_t Row = 1; Row <= Table.RowCount(); ++Row)
	{
		Cells.push_back({std::string(Table.RowName(Row)), Table.Cell(Row, Column)});
	}
	return Return(Binding, L, std::move(Cells));
}

TIdResult<int> LogText(FBinding&, FIdSubsystem& Ids, lua_State* L)
{
	Ids.Log(EIdLogLevel::Info, TextAt(L, -1));
	return 0;
}

/** The sandbox's print. Can raise. */
int PrintToLog(lua_State* L)
{
	const int Count = lua_gettop(L);
	PushText(L, "");
	for (int At = 1; At <= Count; ++At)
	{
		PushText(L, At > 1 ? "\t" : "");
		luaL_tolstring(L, At, nullptr);
		lua_concat(L, 3);
	}
	return Entry<LogText>(L);
}
} // namespace

void OpenLibrary(FBinding& Binding, lua_State* L)
{
	PushFunctions(Binding, L,
		{{"Spawn", Entry<SpawnObject>}, {"Find", Entry<FindHandle>}, {"All", Entry<BeginWalk>},
			{"Count", Entry<CountObjects>}, {"Why", Entry<ExplainHandle>}, {"ClassOf", Entry<NameClass>},
			{"Raw", Entry<GiveRaw>}, {"IsAuthority", Entry<IsAuthority>}, {"OnTick", Entry<ConnectTick>},
			{"Rows", Entry<ListRows>}, {"Column", Entry<CopyColumn>}});
	lua_setglobal(L, "Ids");
	if (Binding.Sandbox)
	{
		Binding.PushPart(L, EPart::Anchor);
		lua_pushcclosure(L, PrintToLog, 1);
		lua_setglobal(L, "print");
	}
}
} // namespace Idable::Detail::Lua
