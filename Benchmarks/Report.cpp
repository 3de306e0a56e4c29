#include "Bench.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <optional>
#include <sstream>

namespace Bench
{
namespace
{
/** One work's results, as rows of contenders and columns of sizes, in the order in which they ran. */
struct FGrid
{
	std::string Work;
	std::string Unit;
	std::vector<std::string> Contenders{};
	std::vector<std::size_t> Sizes{};
	std::vector<FResult> Cells{};

	std::optional<double> At(const std::string& Contender, std::size_t Size) const
	{
		const auto Found = std::find_if(Cells.begin(), Cells.end(),
			[&](const FResult& Cell) { return Cell.Contender == Contender && Cell.Size == Size; });
		return Found == Cells.end() ? std::nullopt : std::optional(Found->Value);
	}

	/** The geometric mean of the contender's figures over Idable's. */
	std::optional<double> Ratio(const std::string& Contender) const
	{
		double Sum = 0;
		for (const std::size_t Size : Sizes)
		{
			Sum += std::log(At(Contender, Size).value_or(0) / At("Idable", Size).value_or(0));
		}
		return std::isfinite(Sum) ? std::optional(std::exp(Sum / static_cast<double>(Sizes.size()))) : std::nullopt;
	}
};

template <class T>
void AddOnce(std::vector<T>& List, const T& Value)
{
	if (std::find(List.begin(), List.end(), Value) == List.end())
	{
		List.push_back(Value);
	}
}

std::vector<FGrid> GridsOf(const std::vector<FResult>& Results)
{
	std::vector<FGrid> Grids;
	for (const FResult& Result : Results)
	{
		const auto Found =
			std::find_if(Grids.begin(), Grids.end(), [&](const FGrid& Grid) { return Grid.Work == Result.Work; });
		FGrid& Grid = Found == Grids.end() ? Grids.emplace_back(FGrid{Result.Work, Result.Unit}) : *Found;
		AddOnce(Grid.Contenders, Result.Contender);
		AddOnce(Grid.Sizes, Result.Size);
		Grid.Cells.push_back(Result);
	}
	for (FGrid& Grid : Grids)
	{
		if (Grid.Unit == "ns" && std::ranges::all_of(Grid.Cells, [](const FResult& Cell) { return Cell.Value >= 1e6; }))
		{
			Grid.Unit = "ms";
			std::ranges::for_each(Grid.Cells, [](FResult& Cell) { Cell.Value /= 1e6; });
		}
	}
	return Grids;
}

std::string Rounded(std::optional<double> Value)
{
	std::ostringstream Text;
	if (Value)
	{
		Text << std::fixed
			 << std::setprecision(*Value >= 100 || *Value == 0 ? 0
						: *Value >= 10                         ? 1
						: *Value >= 0.1                        ? 2
															   : 4)
			 << *Value;
	}
	return Text.str();
}
} // namespace

std::string Tables(const std::vector<FResult>& Results)
{
	std::ostringstream Out;
	for (const FGrid& Grid : GridsOf(Results))
	{
		const std::string Title = Grid.Work + " (" + Grid.Unit + ')';
		const auto Width = static_cast<int>(std::max<std::size_t>(Title.size(), 32));
		const auto Row = [&](const std::string& First, const auto& CellOf, const std::string& Last)
		{
			Out << "| " << std::left << std::setw(Width) << First << std::right;
			for (const std::size_t Size : Grid.Sizes)
			{
				Out << " | " << std::setw(9) << CellOf(Size);
			}
			Out << " | " << std::setw(11) << Last << " |\n";
		};
		Row(Title, std::identity(), "over Idable");
		Row(
			"---", [](std::size_t) { return "--:"; }, "--:");
		for (const std::string& Contender : Grid.Contenders)
		{
			Row(
				Contender, [&](std::size_t Size) { return Rounded(Grid.At(Contender, Size)); },
				Rounded(Grid.Ratio(Contender)));
		}
		Out << '\n';
	}
	return Out.str();
}

std::string Chart(const std::vector<FResult>& Results)
{
	constexpr double FullBar = 400;
	std::ostringstream Body;
	int Y = 30;
	for (const FGrid& Grid : GridsOf(Results))
	{
		if (Grid.Unit != "ns" || Grid.Sizes.size() < 2 || !Grid.Ratio("EnTT"))
		{
			continue;
		}
		double Longest = 0;
		for (const std::string& Contender : Grid.Contenders)
		{
			Longest = std::max(Longest, Grid.Ratio(Contender).value_or(0));
		}
		Body << "<text x='16' y='" << (Y += 30) << "' font-weight='bold'>" << Grid.Work << "</text>\n";
		for (const std::string& Contender : Grid.Contenders)
		{
			const double Length = FullBar * Grid.Ratio(Contender).value_or(0) / Longest;
			Body << "<text x='230' y='" << (Y += 20) << "' text-anchor='end'>" << Contender << "</text>"
				 << "<rect x='240' y='" << Y - 12 << "' width='" << Rounded(Length) << "' height='15' fill='"
				 << (Contender == "Idable" ? "#1f6feb" : "#adb5bd") << "'/>"
				 << "<text x='" << Rounded(246 + Length) << "' y='" << Y << "'>" << Rounded(Grid.Ratio(Contender))
				 << "</text>\n";
		}
	}
	return "<svg xmlns='http://www.w3.org/2000/svg' width='700' height='" + std::to_string(Y + 20) +
		"' font-family='sans-serif' font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n"
		"<text x='16' y='26'>Time over Idable's, as the geometric mean of all sizes. Shorter is faster.</text>\n" +
		Body.str() + "</svg>\n";
}
} // namespace Bench
