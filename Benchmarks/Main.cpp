#include "Bench.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>

namespace Bench
{
namespace
{
std::vector<FResult> Results;

std::vector<void (*)()>& Suites()
{
	static std::vector<void (*)()> All;
	return All;
}

using FContenders = std::vector<std::pair<std::string, FSetUp>>;

/** Nanoseconds for each item, and in all. */
std::pair<double, double> TimePass(const FPass& Pass)
{
	if (Pass.Prepare)
	{
		Pass.Prepare();
	}
	const auto Start = std::chrono::steady_clock::now();
	const std::size_t Items = Pass.Run();
	const double Taken = std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - Start).count();
	return {Taken / static_cast<double>(Items), Taken};
}

/**
 * The contenders take turns, so that a busy moment of the machine hits them alike. A turn warms the caches with one
 * pass, unless that is slow, and times the next. A figure is the median of 15 turns, or of as few as 3 after 5 s.
 */
std::vector<double> TimeInTurns(const FContenders& Contenders)
{
	std::vector<FPass> Passes;
	for (const auto& Contender : Contenders)
	{
		Passes.push_back(Contender.second());
	}
	std::vector<std::vector<double>> Samples(Passes.size());
	double Spent = 0;
	for (int Turn = 0; Turn < 3 || (Turn < 15 && Spent < 5e9); ++Turn)
	{
		for (std::size_t At = 0; At < Passes.size(); ++At)
		{
			const auto Warming = TimePass(Passes[At]);
			const auto [Each, Taken] = Warming.second > 2e8 && Turn > 0 ? Warming : TimePass(Passes[At]);
			Samples[At].push_back(Each);
			Spent += Taken;
		}
	}
	std::vector<double> Medians;
	for (std::vector<double>& Own : Samples)
	{
		std::sort(Own.begin(), Own.end());
		Medians.push_back(Own[Own.size() / 2]);
	}
	return Medians;
}

void Register(const std::string& Name, std::function<void()> Measure)
{
	const auto Run = [Once = std::move(Measure)](benchmark::State& State)
	{
		const std::size_t Before = Results.size();
		while (State.KeepRunning())
		{
			Once();
		}
		std::for_each(Results.begin() + static_cast<std::ptrdiff_t>(Before), Results.end(),
			[&](const FResult& Result) { State.counters[Result.Contender + ", " + Result.Unit] = Result.Value; });
	};
	benchmark::RegisterBenchmark(Name.c_str(), Run)->Iterations(1);
}

/** Google Benchmark lists, filters and writes JSON. Its own table would only repeat ours. */
class FProgress final : public benchmark::BenchmarkReporter
{
	bool ReportContext(const Context& Machine) override
	{
		PrintBasicContext(&std::cerr, Machine);
		return true;
	}

	void ReportRuns(const std::vector<Run>&) override { std::cerr << '.' << std::flush; }
};
} // namespace

void AddFigure(const std::string& Work, std::size_t Size, const std::string& Contender, const std::string& Unit,
	std::function<double()> Measure)
{
	Register(Work + '/' + std::to_string(Size) + '/' + Contender,
		[=, Once = std::move(Measure)] {
			Results.push_back({Work, Size, Contender, Unit, Once()});
		});
}

void AddTimed(const std::string& Work, std::size_t Size, const std::string& Contender, FSetUp SetUp)
{
	static std::map<std::string, FContenders> Contests;
	const std::string Name = Work + '/' + std::to_string(Size);
	FContenders& Contenders = Contests[Name];
	Contenders.emplace_back(Contender, std::move(SetUp));
	if (Contenders.size() == 1)
	{
		Register(Name,
			[Work, Size, &Contenders]
			{
				const std::vector<double> Times = TimeInTurns(Contenders);
				for (std::size_t At = 0; At < Times.size(); ++At)
				{
					Results.push_back({Work, Size, Contenders[At].first, "ns", Times[At]});
				}
			});
	}
}

bool AddSuite(void (*Declare)())
{
	Suites().push_back(Declare);
	return true;
}

void Keep(std::size_t Number)
{
	benchmark::DoNotOptimize(Number);
}

void Require(bool bHolds, const char* What)
{
	if (!bHolds)
	{
		std::cerr << "\nThe benchmark is wrong: expected " << What << ".\n";
		std::abort();
	}
}
} // namespace Bench

int main(int Count, char** Arguments)
{
	for (const auto Declare : Bench::Suites())
	{
		Declare();
	}
	benchmark::Initialize(&Count, Arguments);
	const bool bChart = Count == 3 && std::string_view(Arguments[1]) == "--chart";
	if (Count > 1 && !bChart)
	{
		std::cerr << "Usage: IdableBench [--benchmark_filter=REGEX] [--benchmark_out=FILE.json] [--chart FILE.svg]\n";
		return 2;
	}
	Bench::FProgress Progress;
	benchmark::RunSpecifiedBenchmarks(&Progress);
	std::cout << '\n' << Bench::Tables(Bench::Results);
	if (bChart && !(std::ofstream(Arguments[2]) << Bench::Chart(Bench::Results) << std::flush))
	{
		std::cerr << "Cannot write " << Arguments[2] << ".\n";
		return 1;
	}
	return 0;
}
