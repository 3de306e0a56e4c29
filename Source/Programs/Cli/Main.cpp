#include <Idable/Log.h>
#include <Idable/Version.h>

#include "Subcommands.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace Idable
{
namespace
{
int RunProgram(int ArgumentCount, char** Arguments)
{
	CLI::App App("Idable: typed ids for game objects.", "idable");
	App.set_version_flag("--version", "idable " IDABLE_VERSION);
	App.require_subcommand(0, 1);
	int Status = 0;

	App.add_subcommand("demo", "Play Skirmish, show a tour of the console, then prompt if on a terminal")
		->callback([&] { Status = RunDemo(); });

	FHostOptions Options;
	CLI::App& Host = *App.add_subcommand("host", "Load plugins, then read commands from standard input");
	Host.add_option("--plugins", Options.PluginFolders, "Also load the plugins under this folder")->type_name("DIR");
	Host.add_option("--config", Options.ConfigFiles, "An ini file for the plugins; a later one wins")
		->type_name("FILE");
	Host.add_flag("--json", Options.bJson, "Answer each command with one line of JSON");
	Host.callback([&] { Status = RunHost(Options); });

	std::string File;
	bool bJson = false;
	CLI::App& Inspect = *App.add_subcommand("inspect", "Print what Idable reads in a file");
	Inspect.add_option("FILE", File, "A .uplugin file")->required();
	Inspect.add_flag("--json", bJson, "Print one line of JSON");
	Inspect.callback([&] { Status = RunInspect(File, bJson); });

	try
	{
		App.parse(ArgumentCount, Arguments);
	}
	catch (const CLI::ParseError& Error)
	{
		return App.exit(Error) == 0 ? 0 : 2;
	}
	if (App.get_subcommands().empty())
	{
		std::fputs(App.help().c_str(), stderr);
		return 2;
	}
	return Status;
}
} // namespace
} // namespace Idable

int main(int ArgumentCount, char** Arguments)
{
	try
	{
		return Idable::RunProgram(ArgumentCount, Arguments);
	}
	catch (const std::exception& Exception)
	{
		Idable::LogToStandardError(Idable::EIdLogLevel::Error, Exception.what());
		return 1;
	}
}
