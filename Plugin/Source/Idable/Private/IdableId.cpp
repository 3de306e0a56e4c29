#include "IdableId.h"

#include "IdableTypes.h"

#include <Idable/Catalog.h>
#include <Idable/Reflection.h>

FIdableId FIdableId::From(const Idable::FIdSubsystem& Ids, Idable::FAnyId Id)
{
	FIdableId Named;
	if (Id)
	{
		Named.Type = FName(*Idable::FromUtf8(Id.Type().View()));
		Named.Group = FName(*Idable::FromUtf8(Ids.Catalog().GroupName(Id.Group())));
		(Idable::IsReplicatedGroup(Id.Group()) ? Named.Index : Named.LocalIndex) = static_cast<int32>(Id.Index());
	}
	return Named;
}

Idable::FAnyId FIdableId::In(const Idable::FIdSubsystem& Ids) const
{
	using namespace Idable;
	if (IsNull())
	{
		return {};
	}
	const TIdResult<EIdGroup> Found = Ids.Catalog().FindGroup(ToUtf8(Group.ToString()));
	const int32 Number = !Found ? 0 : IsReplicatedGroup(*Found) ? Index : LocalIndex;
	if (Number <= 0)
	{
		return {};
	}
	// An FName does not keep its letter case. A Blueprint's type is unknown until its first actor is here.
	const std::string Text = ToUtf8(Type.ToString());
	const TIdResult<FIdTypeName> Known = FindIdType(Ids, Text);
	return {Known ? *Known : FIdTypeName(Text), *Found, static_cast<FRawId>(Number)};
}

FString FIdableId::ToString() const
{
	return IsNull() ? FString(TEXT("null"))
					: Type.ToString() + TEXT(":") + Group.ToString() + TEXT(".") +
			FString::FromInt(Index != 0 ? Index : LocalIndex);
}

void FIdableId::PostSerialize(const FArchive& Archive)
{
	const bool bFromDisk =
		Archive.IsLoading() && (Archive.IsSaveGame() || Archive.IsPersistent()) && !Archive.IsNetArchive();
	if (bFromDisk &&
		(Group == FName(TEXT("TempSync")) || Group == FName(TEXT("TempLocal")) || Group == FName(TEXT("Program"))))
	{
		*this = FIdableId();
	}
}
