#pragma once

#include <string>
#include <vector>

namespace Idable
{
struct FHostOptions
{
	std::vector<std::string> PluginFolders;
	std::vector<std::string> ConfigFiles;
	bool bJson = false;
};

// Each returns the program's exit status.
int RunDemo();
int RunHost(const FHostOptions& Options);
int RunInspect(const std::string& File, bool bJson);
} // namespace Idable
