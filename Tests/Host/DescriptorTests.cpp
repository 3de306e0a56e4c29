#include <Idable/Version.h>

#include "Descriptor.h"
#include "Mentions.h"
#include "ScratchFolder.h"

BOOST_FIXTURE_TEST_SUITE(Descriptors, Idable::Testing::FScratchFolder)

using namespace Idable;
using Testing::FailsMentioning;

BOOST_AUTO_TEST_CASE(ADescriptorEditedByHandLoads)
{
	const auto Plugin = ReadDescriptor(Write("Moat.uplugin",
		"\xEF\xBB\xBF"
		R"({ // by hand
		"FileVersion": "3", "Version": "12", "versionName": 1.5, "EnabledByDefault": "False", "Description": null,
		"Modules": [{"Name": "Moat", "Type": "runtime", "Unknown": {}},],
		"Plugins": [{"Name": "Water", "Optional": true}],
	})"));
	BOOST_REQUIRE(Plugin);
	BOOST_TEST(Plugin->Name == "Moat");
	BOOST_TEST(Plugin->Version == "12");
	BOOST_TEST(Plugin->VersionName == "1.5");
	BOOST_TEST(!Plugin->bEnabledByDefault);
	BOOST_TEST(Plugin->Modules.at(0).Type == "Runtime");
	BOOST_TEST((Plugin->Plugins.at(0).bEnabled && Plugin->Plugins.at(0).bOptional));
}

BOOST_AUTO_TEST_CASE(OnlyThisPlatformsGameModulesLoadInTheOrderOfTheirPhases)
{
	const auto Plugin = ReadDescriptor(Write("Moat.uplugin", R"({"Modules": [
		{"Name": "Late", "LoadingPhase": "PostEngineInit", "WhitelistPlatforms": ["Linux", "Mac"]},
		{"Name": "Usual"}, {"Name": "Tools", "Type": "Editor"}, {"Name": "Manual", "LoadingPhase": "None"},
		{"Name": "Phone", "PlatformAllowList": ["IOS"]}, {"Name": "Denied", "PlatformDenyList": ["Linux", "Mac"]},
		{"Name": "Early", "LoadingPhase": "PreDefault"}]})"));
	std::string Loaded;
	for (const FModuleEntry& Module : Plugin->Modules)
	{
		Loaded += Module.bLoaded ? Module.Name + ' ' : "";
	}
	BOOST_TEST(Loaded == "Early Usual Late ");
}

BOOST_AUTO_TEST_CASE(ABrokenDescriptorIsNamedWithTheCause)
{
	const std::vector<std::pair<std::string, std::string>> Cases{{"", "it is empty"},
		{"{\n\"A\": 1\n\"B\": 2}", "line 3 is not valid JSON"}, {std::string(9999, '['), "line 1 is not valid JSON"},
		{"[]", "it must be an object"}, {R"({"FileVersion": 4})", "FileVersion is '4'"},
		{R"({"Version": []})", "Version must be text or a number"},
		{R"({"EnabledByDefault": 2})", "EnabledByDefault must be true or false"},
		{R"({"Modules": {}})", "Modules must be a list"}, {R"({"Modules": ["A"]})", "Modules[0] must be an object"},
		{R"({"Modules": [{"Name": "../A"}]})", "Modules[0].Name must be letters"},
		{R"({"Modules": [{"Name": "A"}, {"Name": "a"}]})", "Modules[1].Name repeats 'a'"},
		{R"({"Modules": [{"Name": "A", "Type": "Runtme"}]})", "Modules[0].Type cannot be 'Runtme'. Did you mean Run"},
		{R"({"Plugins": [{}]})", "Plugins[0].Name is missing"}};
	for (const auto& [Text, Cause] : Cases)
	{
		BOOST_TEST(FailsMentioning(ReadDescriptor(Write("Moat.uplugin", Text)), "Moat.uplugin' is broken: " + Cause));
	}
}

BOOST_AUTO_TEST_CASE(IdablesOwnDescriptorStatesTheRelease)
{
	BOOST_TEST(ReadDescriptor(IDABLE_DESCRIPTOR)->VersionName == IDABLE_VERSION);
}

BOOST_AUTO_TEST_SUITE_END()
