#pragma once

#include <Idable/Detail/RowNames.h>
#include <Idable/Result.h>
#include <Idable/RowId.h>

#include <map>

namespace Idable
{
namespace Detail
{
struct FCatalogAccess;
}

/** The names behind one world's package numbers and row indexes. These names ignore letter case. */
class FIdCatalog
{
public:
	/** Gives the package the next group, from 1. The name is letters, digits and underscores. */
	IDABLE_CORE_API TIdResult<EIdGroup> AddPackage(std::string_view Name);

	/** The group with this name or number. A name that is neither a group's nor a package's is MissingPackage. */
	IDABLE_CORE_API TIdResult<EIdGroup> FindGroup(std::string_view Name) const;

	/** "TempSync", a package's name, or the number of a package that has none. */
	IDABLE_CORE_API std::string GroupName(EIdGroup Group) const;

	/** False for a package group that nobody added. */
	bool IsPresent(EIdGroup Group) const
	{
		return !IsPlacedGroup(Group) || static_cast<std::size_t>(Group) <= Packages.size();
	}

	/** The row with this name, or an error with the nearest match. */
	IDABLE_CORE_API TIdResult<FAnyRowId> FindRow(FIdTypeName Table, std::string_view Name) const;

	/** Empty for null, and for an index that is no row's. */
	IDABLE_CORE_API std::string_view RowName(FAnyRowId Row) const;

private:
	friend Detail::FCatalogAccess;

	struct FTable
	{
		std::shared_ptr<const Detail::FRowNames> Rows;
		Detail::FRowNames Missing;
	};

	std::vector<std::string> Packages;
	std::vector<std::string> MissingPackages; ///< Named only by a save. They count down from the last package group.
	std::map<FIdTypeName, FTable> Tables;
};

/** What the modules may do to a catalog. */
struct Detail::FCatalogAccess
{
	/** Rows that only a save names are numbered from here, past those of any table. */
	static constexpr std::uint32_t FirstMissingRow = 0x80000000;

	/** Refuses a table that has rows already, since the world can hold their indexes. */
	IDABLE_CORE_API static TIdResult<> SetRows(
		FIdCatalog& Catalog, FIdTypeName Table, std::shared_ptr<const FRowNames> Rows);

	/** Null if the table is not loaded. */
	IDABLE_CORE_API static const FRowNames* Rows(const FIdCatalog& Catalog, FIdTypeName Table);

	/** The row, or else a stand-in that reads as the defaults and keeps the name for the next save. */
	IDABLE_CORE_API static FAnyRowId ReserveRow(FIdCatalog& Catalog, FIdTypeName Table, std::string_view Name);

	/** The group, or else a stand-in that keeps the name for the next save. */
	IDABLE_CORE_API static TIdResult<EIdGroup> ReserveGroup(FIdCatalog& Catalog, std::string_view Name);

	static bool IsStandIn(const FIdCatalog& Catalog, EIdGroup Group)
	{
		const auto Last = static_cast<std::size_t>(EIdGroup::LastPackage);
		return IsPlacedGroup(Group) && Last - static_cast<std::size_t>(Group) < Catalog.MissingPackages.size();
	}
};
} // namespace Idable
