#include "Subcommands.h"

#include <Idable/Detail/Text.h>

#include "Descriptor.h"
#include "Session.h"

#include <array>

namespace Idable
{
namespace
{
TIdResult<FCommandReply> InspectDescriptor(const std::string& File)
{
	IDABLE_TRY_LET(Plugin, ReadDescriptor(File));
	FIdList Modules;
	for (const FModuleEntry& Module : Plugin.Modules)
	{
		Modules.emplace_back(FIdRecord{{"name", Module.Name}, {"type", Module.Type},
			{"loadingPhase", Module.LoadingPhase}, {"loaded", Module.bLoaded}});
	}
	FIdList Needs;
	for (const FPluginNeed& Need : Plugin.Plugins)
	{
		Needs.emplace_back(FIdRecord{{"name", Need.Name}, {"enabled", Need.bEnabled}, {"optional", Need.bOptional}});
	}
	const std::optional<std::int64_t> Version = Detail::ParseNumber<std::int64_t>(Plugin.Version);
	return FCommandReply{{{"name", Plugin.Name}, {"friendlyName", Plugin.FriendlyName},
		{"description", Plugin.Description}, {"version", Version ? FIdValue(*Version) : FIdValue(Plugin.Version)},
		{"versionName", Plugin.VersionName}, {"enabledByDefault", Plugin.bEnabledByDefault},
		{"modules", std::move(Modules)}, {"plugins", std::move(Needs)}}};
}

struct FInspector
{
	std::string_view Extension; ///< In lower case.
	TIdResult<FCommandReply> (*Inspect)(const std::string& File);
};

constexpr std::array Inspectors{FInspector{".uplugin", InspectDescriptor}};

TIdResult<FCommandReply> InspectFile(const std::string& File)
{
	std::string Known;
	for (const FInspector& Inspector : Inspectors)
	{
		if (Detail::ToLower(File).ends_with(Inspector.Extension))
		{
			return Inspector.Inspect(File);
		}
		Known += Detail::Concat(Known.empty() ? "" : ", ", Inspector.Extension);
	}
	return Detail::Fail(EIdError::BadData, "Cannot inspect '", File, "': only files that end in ", Known, " are read.");
}
} // namespace

int RunInspect(const std::string& File, bool bJson)
{
	const TIdResult<FCommandReply> Reply = InspectFile(File);
	FReplyWriter{stdout, stderr, bJson}.Write(Reply);
	return Reply ? 0 : 1;
}
} // namespace Idable
