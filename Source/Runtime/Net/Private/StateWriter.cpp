#include "StateWriter.h"

namespace Idable::Detail
{
void FStateWriter::AddEnd(FAnyId Id, bool bUnloaded)
{
	if (Manifest.TypeNumbers.contains(Id.Type()) && CanReplicate(*Context.Subsystem(), Id))
	{
		(bUnloaded ? Unloaded : Deleted).push_back(Id);
	}
}

void FStateWriter::AddSpawn(FWireClass& Class, const FIdObject& Object)
{
	++SpawnCount;
	Spawns.Varint(Class.Number * 2 + (IsSpawned(Object) ? 1 : 0));
	Wire.WriteRawId(Spawns, Class.KeyOf(Object));
	for (std::size_t At = 1; At < Class.Positions.size(); ++At)
	{
		Spawns.Varint(IdAt(Object, Class.Positions[At]).Index());
	}
	WriteFields(Spawns, Class, Object, ~std::uint64_t{0});
}

void FStateWriter::AddChange(FWireClass& Class, const FIdObject& Object, std::uint64_t Mask)
{
	++ChangeCount;
	Changes.Varint(Class.Number);
	Wire.WriteRawId(Changes, Class.KeyOf(Object));
	Changes.Varint(Mask);
	WriteFields(Changes, Class, Object, Mask);
}

void FStateWriter::WriteFields(FByteWriter& Out, FWireClass& Class, const FIdObject& Object, std::uint64_t Mask)
{
	std::vector<FWireField>& Fields = Class.FieldsOf(&Object);
	for (std::size_t At = 0; At < Fields.size(); ++At)
	{
		if ((Mask & FWireClass::BitOf(At)) == 0)
		{
			continue;
		}
		const std::string Stranded = Wire.WriteField(Out, Fields[At], &Object);
		if (!Stranded.empty() && !std::exchange(Fields[At].bWarned, true))
		{
			Context.Log(EIdLogLevel::Warning,
				Concat(Class.Class->Name.View(), '.', Fields[At].Member->Name, " holds ", Stranded,
					", so clients get null. Mark the property NotReplicated if that is meant."));
		}
	}
	Wire.Named.clear();
}

void FStateWriter::WriteRuns(std::vector<FAnyId>& Ended)
{
	std::sort(Ended.begin(), Ended.end());
	for (auto First = Ended.begin(); First != Ended.end();)
	{
		const auto Last = std::find_if(
			First, Ended.end(), [&](FAnyId Id) { return Id.Type() != First->Type() || Id.Group() != First->Group(); });
		Payload.Varint(static_cast<std::uint64_t>(Last - First));
		Payload.Varint(Manifest.TypeNumbers.at(First->Type()));
		Wire.WriteRawId(Payload, *First);
		while (++First != Last)
		{
			Payload.Varint(First->Index() - First[-1].Index());
		}
	}
	Payload.Varint(0);
}

void FStateWriter::SendTo(FLink& Link, std::optional<std::uint32_t> NewEpoch)
{
	if (!NewEpoch && Unloaded.size() + Deleted.size() + SpawnCount + ChangeCount == 0)
	{
		return;
	}
	if (Payload.Size() == 0)
	{
		if (NewEpoch)
		{
			Payload.Varint(*NewEpoch);
		}
		WriteRuns(Unloaded);
		WriteRuns(Deleted);
		Payload.Varint(SpawnCount);
		Payload.Raw(Spawns.View());
		Payload.Varint(ChangeCount);
		Payload.Raw(Changes.View());

		boost::unordered_flat_set<FNameId> Distinct;
		std::erase_if(Wire.Names, [&](FNameId Name) { return !Distinct.insert(Name).second; });
	}
	Link.Introduce(Wire.Names);
	Link.Queue(NewEpoch ? EFrame::Snapshot : EFrame::Changes, Payload.View());
}
} // namespace Idable::Detail
