#pragma once

// The log, the console, modules and automation tests.

#include "StandInWorld.h"

class FOutputDevice
{
public:
	/** The format's only kind of field is %s. */
	template <class... Ts>
	void Logf(const TCHAR* Format, const Ts*... Texts)
	{
		std::u16string Line = Format;
		std::size_t At = 0;
		((At = Line.find(u"%s", At), Line.replace(At, 2, Texts), At += std::u16string_view(Texts).size()), ...);
		Lines.emplace_back(Line.c_str());
	}

	std::vector<FString> Lines;
};

struct FStandInLog
{
	FOutputDevice Error;
	FOutputDevice Warning;
	FOutputDevice Log;
};

ENGINE_API FStandInLog& StandInLog();

#define DECLARE_LOG_CATEGORY_EXTERN(Name, Default, Most) extern FStandInLog& Name
#define DEFINE_LOG_CATEGORY(Name) FStandInLog& Name = StandInLog()
#define UE_LOG(Category, Verbosity, ...) Category.Verbosity.Logf(__VA_ARGS__)

struct FPaths
{
	ENGINE_API static FString& ProjectContentDir();
	static FString ConvertRelativePathToFull(const FString& Base, const FString& Path) { return Base + Path; }
};

inline bool IsRunningCommandlet()
{
	return false;
}

struct FConsoleCommandWithWorldArgsAndOutputDeviceDelegate
{
	static FConsoleCommandWithWorldArgsAndOutputDeviceDelegate CreateLambda(const auto& Lambda) { return {Lambda}; }

	std::function<void(const TArray<FString>&, UWorld*, FOutputDevice&)> Run;
};

struct IConsoleObject
{
	FString Name;
	FConsoleCommandWithWorldArgsAndOutputDeviceDelegate Command;
};

inline constexpr uint32 ECVF_Default = 0; // NOLINT(readability-identifier-naming)

class ENGINE_API IConsoleManager
{
public:
	static IConsoleManager& Get();
	IConsoleObject* RegisterConsoleCommand(const TCHAR* Name, const TCHAR* Help,
		const FConsoleCommandWithWorldArgsAndOutputDeviceDelegate& Command, uint32 Flags);
	void UnregisterConsoleObject(IConsoleObject* Object);

	/** The stand-in's own: splits the line at spaces, and returns what the command printed. */
	FString Run(UWorld* World, const FString& Line) const;

	std::vector<std::unique_ptr<IConsoleObject>> Objects;
};

class IModuleInterface
{
public:
	virtual ~IModuleInterface() = default;
	virtual void StartupModule() {}
	virtual void ShutdownModule() {}
};

using FDefaultModuleImpl = IModuleInterface;

ENGINE_API bool AddStandInModule(std::unique_ptr<IModuleInterface> Module);

#define IMPLEMENT_MODULE(Class, Name) static const bool bModule##Name = AddStandInModule(std::make_unique<Class>());

struct EAutomationTestFlags
{
	static constexpr uint32 EditorContext = 1;
	static constexpr uint32 ProductFilter = 2;
};

/** As in the engine, an error in the log fails a test that does not expect it. */
class ENGINE_API FAutomationTestBase
{
public:
	explicit FAutomationTestBase(const char* InName);
	virtual ~FAutomationTestBase() = default;
	virtual bool RunTest(const FString& Parameters) = 0;

	void TestTrue(const FString& What, bool bHolds);
	void AddExpectedError(const FString& Part) { Expected.push_back(Part); }

	/** Starts the modules, runs every test and shuts down. Returns the exit status. */
	static int RunAll();

private:
	const char* Name;
	std::vector<FString> Expected;
	bool bFailed = false;
};

#define IMPLEMENT_SIMPLE_AUTOMATION_TEST(Class, Title, Flags)                                                          \
	struct Class : FAutomationTestBase                                                                                 \
	{                                                                                                                  \
		Class() : FAutomationTestBase(Title) { static_assert((Flags) != 0); }                                          \
		bool RunTest(const FString& Parameters) override;                                                              \
	};                                                                                                                 \
	static Class Class##Instance;
