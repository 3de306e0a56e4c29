#pragma once

#include <Idable/Detail/IdMap.h>

#include <vector>

namespace Idable::Detail
{
/** Each type's registry, by the key of its name and of its C++ spelling. Any other key finds an empty registry. */
class FMapTable
{
public:
	const FIdMap& At(std::uint32_t Key) const
	{
		if (Key < NearKeys) [[likely]]
		{
			return *Near[Key].Map;
		}
		const std::size_t Far = Key - NearKeys;
		return Far < FarMaps.size() ? *FarMaps[Far] : *NoObjects;
	}

	/** The same as At(Key).Find(Id), with fewer reads. */
	FIdSlot* Find(std::uint32_t Key, FRawId Id) const
	{
		const FMainWindow Main = Near[Key < NearKeys ? Key : NearKeys].Main;
		if (Main.Range.Holds(Id)) [[likely]]
		{
			return Main.At(Id);
		}
		return At(Key).FindByGroup(Id);
	}

	bool Has(std::uint32_t Key) const { return &At(Key) != NoObjects; }

	/** Makes every key find this empty registry. It comes before any other call. */
	void Reset(const FIdMap& Empty)
	{
		NoObjects = &Empty;
		Near.fill({{}, &Empty});
		FarMaps.clear();
	}

	void Set(std::uint32_t Key, FIdMap& Map)
	{
		if (Key < NearKeys)
		{
			Map.AddShortcut(Near[Key]);
			return;
		}
		const std::size_t Far = Key - NearKeys;
		if (Far >= FarMaps.size())
		{
			FarMaps.resize(Far + 1, NoObjects);
		}
		FarMaps[Far] = &Map;
	}

private:
	static constexpr std::uint32_t NearKeys = 1024;

	/**
	 * The first keys lie in the table itself, so that a lookup reads neither a pointer to them nor their number. One
	 * more entry stays empty, and stands for all later keys.
	 */
	std::array<FMapShortcut, NearKeys + 1> Near{};
	std::vector<const FIdMap*> FarMaps;
	const FIdMap* NoObjects = nullptr;
};
} // namespace Idable::Detail
