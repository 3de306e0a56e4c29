#pragma once

#include "SaveFormat.h"

#include <map>

namespace Idable::Detail
{
/** Turns a save's names into this world's numbers. It works on a copy of the catalog, so a failed load changes nothing.
 */
class FSaveNames
{
public:
	explicit FSaveNames(const FIdSubsystem& InIds);

	/** These read a text, and note a fault in the reader if it cannot be used. */
	std::string_view ReadShort(FByteReader& In);
	FIdTypeName ReadType(FByteReader& In);
	EIdGroup ReadGroup(FByteReader& In);
	FAnyRowId ReadRow(FByteReader& In);

	/** Null if this build has no such class. */
	const FClass* ClassNamed(FIdTypeName Name) const;

	FIdCatalog Catalog;
	std::set<std::string> Warnings;
	TIdResult<> Refusal; ///< Set where a fault is not the file's alone.

private:
	/** The name after its redirects. Refuses two that lead to one, since their ids would collide. */
	std::string Claim(FByteReader& In, EIdRedirect Kind, std::string_view Saved);

	std::vector<FIdTypeName> DeclaredTypes;
	std::map<FIdTypeName, const FClass*> Classes;
	std::map<std::string, FIdTypeName, std::less<>> Types;
	std::map<std::string, EIdGroup, std::less<>> Groups;
	std::map<std::pair<EIdRedirect, std::string>, std::string> Claims;
};
} // namespace Idable::Detail
