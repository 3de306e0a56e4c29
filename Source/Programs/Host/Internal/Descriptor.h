#pragma once

#include <Idable/Result.h>

#include <string>
#include <vector>

namespace Idable
{
struct FModuleEntry
{
	std::string Name;
	std::string Type;
	std::string LoadingPhase;
	bool bLoaded = true; ///< False for the editor's modules, those of other platforms, and the phase None.
};

/** A plugin that must start first. */
struct FPluginNeed
{
	std::string Name;
	bool bEnabled = true; ///< False also where it is needed on other platforms only.
	bool bOptional = false;
};

/** What the host uses of a .uplugin file. */
struct FDescriptor
{
	std::string Name; ///< The file's name without its extension.
	std::string Version;
	std::string VersionName;
	std::string FriendlyName;
	std::string Description;
	bool bEnabledByDefault = true;
	std::vector<FModuleEntry> Modules; ///< In the order of their loading phases.
	std::vector<FPluginNeed> Plugins;
};

/** Reads JSON as people edit it: any text encoding, comments, trailing commas, and keys in any letter case. */
TIdResult<FDescriptor> ReadDescriptor(const std::string& Path);

/** This platform, as descriptors and Binaries folders name it. */
#ifdef __APPLE__
inline constexpr std::string_view HostPlatform = "Mac";
#else
inline constexpr std::string_view HostPlatform = "Linux";
#endif
} // namespace Idable
