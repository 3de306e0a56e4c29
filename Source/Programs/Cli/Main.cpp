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
void AddTableOptions(CLI::App& Command, FTableOptions& Options)
{
	Command.add_option("--column", Options.Columns, "A column's type: bool, int, float, name or Row<Table>")
		->type_name("[TABLE.]COLUMN=TYPE")
		->allow_extra_args(false);
	Command.add_option("--rows", Options.Xml.Rows, "The rows of an XML file, from its root")->type_name("XPATH");
	Command.add_option("--key", Options.Xml.Keys, "What names an XML row; several are joined by a dot")
		->type_name("ATTRIBUTE|XPATH")
		->allow_extra_args(false);
}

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

	FBakeOptions Baking;
	CLI::App& Bake = *App.add_subcommand("bake", "Check tables, and write their baked form and a C++ header");
	Bake.add_option("FILE", Baking.Files, "CSV or XML; a later file of the same name adds or overrides rows")
		->required();
	Bake.add_option("--out", Baking.Folder, "Where to write")->type_name("DIR")->required();
	Bake.add_option("--header-out", Baking.HeaderFolder, "Where to write the headers instead")->type_name("DIR");
	Bake.add_option("--namespace", Baking.Namespace, "The headers' C++ namespace");
	Bake.add_option("--name", Baking.Table.Name, "Make all the files one table, of this name");
	Bake.add_flag("--json", Baking.bJson, "Print one line of JSON");
	AddTableOptions(Bake, Baking.Table);
	Bake.callback([&] { Status = RunBake(Baking); });

	FTableOptions Table;
	std::string File;
	bool bJson = false;
	CLI::App& Inspect = *App.add_subcommand("inspect", "Print what Idable reads in a file");
	Inspect.add_option("FILE", File, "A table (CSV, XML or baked), a save, an ini or a .uplugin")->required();
	AddTableOptions(Inspect, Table);
	Inspect.add_flag("--json", bJson, "Print one line of JSON");
	Inspect.callback([&] { Status = RunInspect(File, Table, bJson); });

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
