#include "CommandLine.h"

#include <algorithm>
#include <cstdint>

namespace Idable::Detail
{
namespace
{
/** Each Read member starts at the first letter of its subject, and stops after the last. */
class FCommandLineReader
{
public:
	explicit FCommandLineReader(std::string_view Line) : Rest(Line) {}

	FCommandLine ReadLine()
	{
		while (!Rest.empty())
		{
			Result.bEndsInWord = !AtSpace();
			if (Result.bEndsInWord)
			{
				ReadWord(Result.Words.emplace_back());
			}
			else
			{
				Take();
			}
		}
		return std::move(Result);
	}

private:
	bool AtSpace() const { return CommandSpaces.find(Rest.front()) != std::string_view::npos; }

	char Take()
	{
		const char Letter = Rest.front();
		Rest.remove_prefix(1);
		return Letter;
	}

	void ReadWord(std::string& Word)
	{
		bool bHasValue = false;
		ReadBrackets(Word);
		while (!Rest.empty() && !AtSpace())
		{
			if (Rest.starts_with('"'))
			{
				ReadQuotes(Word);
				continue;
			}
			Word += Take();
			if (Word.back() == '=' && !bHasValue)
			{
				bHasValue = true;
				ReadBrackets(Word);
			}
		}
	}

	void ReadQuotes(std::string& Word)
	{
		constexpr std::string_view Escapes = "\"\\nt";
		constexpr std::string_view Meanings = "\"\\\n\t";
		Take();
		while (!Rest.empty())
		{
			const char Letter = Take();
			if (Letter == '"')
			{
				return;
			}
			const bool bEscape = Letter == '\\' && Rest.substr(0, 1).find_first_of(Escapes) == 0;
			Word += bEscape ? Meanings[Escapes.find(Take())] : Letter;
		}
		Result.Unclosed = '"';
	}

	void ReadBrackets(std::string& Word)
	{
		if (!Rest.starts_with('(') && !Rest.starts_with('['))
		{
			return;
		}
		const char Open = Rest.front();
		const char Close = Open == '(' ? ')' : ']';
		std::size_t Depth = 0;
		bool bQuoted = false;
		while (!Rest.empty())
		{
			const char Letter = Take();
			Word += Letter;
			if (bQuoted && Letter == '\\' && !Rest.empty())
			{
				Word += Take();
			}
			else if (bQuoted || Letter == '"')
			{
				bQuoted = bQuoted != (Letter == '"');
			}
			else if (Letter == Open)
			{
				++Depth;
			}
			else if (Letter == Close && --Depth == 0)
			{
				return;
			}
		}
		Result.Unclosed = bQuoted ? '"' : Close;
	}

	std::string_view Rest;
	FCommandLine Result;
};
} // namespace

FCommandLine SplitCommandLine(std::string_view Line)
{
	return FCommandLineReader(Line).ReadLine();
}

FArgumentCounts CountArguments(std::string_view Usage)
{
	FArgumentCounts Counts;
	for (const std::string& Word : SplitCommandLine(Usage).Words)
	{
		Counts.Least += Word.starts_with('[') || Word == "..." ? 0U : 1U;
		Counts.Most += 1 + static_cast<std::size_t>(std::count(Word.begin(), Word.end(), ' '));
	}
	if (Usage.find("...") != std::string_view::npos)
	{
		Counts.Most = SIZE_MAX;
	}
	return Counts;
}
} // namespace Idable::Detail
