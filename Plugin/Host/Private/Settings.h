#pragma once

#include <Idable/Catalog.h>
#include <Idable/Content.h>
#include <Idable/NetENet.h>
#include <Idable/Script.h>
#include <Idable/Subsystem.h>

namespace Idable
{
/** All that the ini sets: each module's own struct. */
struct FPluginSettings
{
	FIdSettings Core;
	FIdContentSettings Content;
	FIdCatalog Catalog; ///< With the redirects alone.
	FIdNetSettings Net;
	std::string ListenAddress{FIdENetTransport::Loopback};
	FIdScriptSettings Script;
	std::vector<std::string> ScriptFiles;
};

/** Lays the files over each other in order. Warnings go to the log, and a failure lists every bad value. */
TIdResult<FPluginSettings> ReadSettings(std::span<const std::string> Files, const FIdLogSink& Log);
} // namespace Idable
