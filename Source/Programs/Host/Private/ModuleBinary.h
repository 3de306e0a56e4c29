#pragma once

#include <Idable/HostModule.h>

namespace Idable
{
using FModuleFactory = IHostModule* (*)();

/**
 * Checks a module's binary in a plugin's folder, and only then loads it. It is never unmapped: Signals2 frees slots
 * lazily, so their code must outlive their module.
 */
TIdResult<FModuleFactory> LoadModuleBinary(std::string_view PluginFolder, std::string_view Module);
} // namespace Idable
