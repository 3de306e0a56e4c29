#include "Terminal.h"

#include "Host.h"
#include "LineEditor.h"
#include "Session.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <utility>

namespace Idable
{
namespace
{
volatile std::sig_atomic_t PromptSignal = 0;

/** Notes signals while the prompt waits. A running command has the usual handlers, so Ctrl-C ends one that hangs. */
class FPromptSignals
{
public:
	FPromptSignals()
	{
		PromptSignal = 0;
		for (auto& [Signal, Usual] : Handlers)
		{
			Usual = std::signal(Signal, [](int Raised) { PromptSignal = Raised; });
		}
	}

	~FPromptSignals()
	{
		for (const auto& [Signal, Usual] : Handlers)
		{
			std::signal(Signal, Usual);
		}
	}

	FPromptSignals(const FPromptSignals&) = delete;
	FPromptSignals& operator=(const FPromptSignals&) = delete;

private:
	std::array<std::pair<int, void (*)(int)>, 5> Handlers{
		{{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}, {SIGCONT, {}}, {SIGWINCH, {}}}};
};

class FTerminal
{
public:
	FTerminal(FHost& InHost, std::FILE* Screen)
		: Host(InHost), Editor(Host.Commands(), Screen, [this] { return PlayUntilKey(); }), UsualSink(Host.LogSink)
	{
	}

	~FTerminal() { Host.LogSink = UsualSink; }
	FTerminal(const FTerminal&) = delete;
	FTerminal& operator=(const FTerminal&) = delete;

	/** Nothing if the user is done. Ctrl-C gives an empty line. */
	std::optional<std::string> ReadLine()
	{
		const FPromptSignals Signals;
		Host.LogSink = [this](EIdLogLevel Level, std::string_view Message)
		{ Editor.PrintAbove([&] { UsualSink(Level, Message); }); };
		std::optional<std::string> Line = Editor.ReadLine();
		Host.LogSink = UsualSink;
		return !Line && PromptSignal == SIGINT ? std::optional(std::string()) : Line;
	}

private:
	using FClock = std::chrono::steady_clock;

	int PlayUntilKey()
	{
		using std::chrono::milliseconds;
		constexpr auto FrameLength = std::chrono::nanoseconds(std::chrono::seconds(1)) / FHost::FramesPerSecond;
		constexpr milliseconds LongestCatchUp(100); // time lost to a slow command or a slow frame is not made up

		while (PromptSignal != SIGINT && PromptSignal != SIGTERM && PromptSignal != SIGHUP)
		{
			if (PromptSignal == SIGCONT || PromptSignal == SIGWINCH)
			{
				PromptSignal = 0;
				Editor.Reattach();
			}
			if (const FClock::time_point Now = FClock::now(); Now >= NextFrame)
			{
				NextFrame = (Now - NextFrame > LongestCatchUp ? Now : NextFrame) + FrameLength;
				Host.Tick();
			}
			const milliseconds Wait = std::max(std::chrono::ceil<milliseconds>(NextFrame - FClock::now()), {});
			if (pollfd Input{STDIN_FILENO, POLLIN, 0}; poll(&Input, 1, static_cast<int>(Wait.count())) > 0)
			{
				unsigned char Byte = 0;
				return read(STDIN_FILENO, &Byte, 1) == 1 ? Byte : EOF;
			}
		}
		return EOF;
	}

	FHost& Host;
	FLineEditor Editor;
	FIdLogSink UsualSink;
	FClock::time_point NextFrame = FClock::now();
};
} // namespace

void RunTerminal(FHost& Host, FSession& Session, std::FILE* Screen)
{
	FTerminal Terminal(Host, Screen);
	while (!Session.HasQuit())
	{
		const std::optional<std::string> Line = Terminal.ReadLine();
		if (!Line)
		{
			return;
		}
		Session.Run(*Line);
	}
}
} // namespace Idable
