#include "ParsedSave.h"

namespace Idable::Detail
{
namespace
{
std::vector<FAnyId> ReadIdSet(FByteReader& In, FSaveNames& Names)
{
	std::vector<FAnyId> Set;
	for (std::size_t Spaces = In.Count(); Spaces > 0 && In.IsGood(); --Spaces)
	{
		const FIdTypeName Type = Names.ReadType(In);
		const EIdGroup Group = Names.ReadGroup(In);
		FRawId Index = 0;
		for (std::size_t Left = In.Count(); Left > 0 && In.IsGood(); --Left)
		{
			Index += In.Below(MaxIdIndex + 1 - Index);
			In.Require(Index != 0);
			Set.emplace_back(Type, Group, Index);
		}
	}
	return Set;
}

/** Each run must end within one of the save's counters. */
void ReadTokens(FByteReader& In, FParsedSave& Save)
{
	std::map<FAnyId, FRawId> LastIndexes;
	for (const FAnyId Last : Save.Counters)
	{
		LastIndexes[SpaceOf(Last)] = Last.Index();
	}
	for (std::size_t Left = In.Count(); Left > 0 && In.IsGood(); --Left)
	{
		const auto Token = In.Fixed<FToken>();
		for (const FAnyId Last : ReadIdSet(In, *Save.Names))
		{
			In.Require(Last.Index() <= LastIndexes[SpaceOf(Last)] && Save.Tokens.emplace(Last, Token).second);
		}
	}
	In.Require(!Save.Tokens.empty());
}

/**
 * A load can issue fresh ids before all objects have arrived. So where a counter is missing, or lies behind an object's
 * id, it is raised first. Otherwise that id could go to a stranger.
 */
void RaiseCountersToObjects(FParsedSave& Save)
{
	std::vector<FAnyId> Issued = std::exchange(Save.Counters, {});
	for (const FSectionReader& Section : Save.Sections)
	{
		if (!IsPlacedGroup(Section.Group()))
		{
			Issued.insert(Issued.end(), Section.HighestIds().begin(), Section.HighestIds().end());
		}
	}

	std::map<FAnyId, FAnyId> LastOfSpaces;
	for (const FAnyId Id : Issued)
	{
		FAnyId& Last = LastOfSpaces[SpaceOf(Id)];
		if (Id.Index() > Last.Index())
		{
			Last = Id;
		}
	}
	for (const auto& [Space, Last] : LastOfSpaces)
	{
		Save.Counters.push_back(Last);
	}
}
} // namespace

TIdResult<FParsedSave> FParsedSave::Parse(const FIdSubsystem& Ids, std::string_view Bytes)
{
	if (Bytes.size() > MaxSaveBytes)
	{
		return Fail(EIdError::LimitExceeded, "The save is over the limit of ", MaxSaveBytes, " bytes.");
	}
	IDABLE_TRY_LET(Body, SaveFormat.Open(Bytes));
	FByteReader In(Body);
	FParsedSave Save{std::make_unique<FSaveNames>(Ids), In.Below(2) != 0};
	if (VersionOfSave(Bytes) >= 2)
	{
		Save.Names->SavedRedirects.Read(In);
	}
	Save.Counters = ReadIdSet(In, *Save.Names);
	Save.Tombstones = ReadIdSet(In, *Save.Names);
	for (const FAnyId Last : Save.Counters)
	{
		In.Require(!IsPlacedGroup(Last.Group()) && IsInSave(Last.Group(), Save.bLocalOnly));
	}
	FClaimedIds Claimed;
	for (const FAnyId Dead : Save.Tombstones)
	{
		In.Require(IsPlacedGroup(Dead.Group()) && !Save.bLocalOnly && Claimed.Add(Dead));
	}
	for (std::size_t Left = In.Count(); Left > 0 && In.IsGood(); --Left)
	{
		const FSectionReader& Section = Save.Sections.emplace_back(In, *Save.Names, VersionOfSave(Bytes));
		In.Require(IsInSave(Section.Group(), Save.bLocalOnly));
	}
	for (std::size_t Left = In.Count(); Left > 0 && In.IsGood(); --Left)
	{
		Save.Names->Warnings.insert(UnsavedReferenceWarning(In.Text()));
	}
	for (FSectionReader& Section : Save.Sections)
	{
		Section.Check(In, Claimed, Save.Placed);
	}
	if (VersionOfSave(Bytes) >= 2 && In.IsGood() && In.Left() != 0)
	{
		ReadTokens(In, Save);
	}
	IDABLE_TRY(Save.Names->Refusal);
	if (!In.IsGood() || In.Left() != 0)
	{
		return Fail(
			EIdError::BadData, "The save has been altered: its checksum matches, but its contents are malformed.");
	}
	RaiseCountersToObjects(Save);
	return Save;
}
} // namespace Idable::Detail
