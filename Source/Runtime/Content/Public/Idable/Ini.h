#pragma once

#include <Idable/Detail/ContentExport.h>
#include <Idable/Result.h>

#include <map>
#include <set>
#include <span>
#include <vector>

namespace Idable
{
struct FIdIniField;

/** Where something is written. */
struct FIdIniPlace
{
	std::string File;
	std::uint32_t Line = 0;

	/** "File:Line: Message". */
	IDABLE_CONTENT_API std::string Says(std::string_view Message) const;
};

/** One value. The Parse functions read Bare, and a failure starts with the file and the line. */
struct FIdIniValue
{
	std::string Text; ///< Without its quotes. As in Unreal, a `; comment` after it is part of it.
	std::string Bare; ///< Without that comment either.
	FIdIniPlace Place;
	bool bReplacedOthers = false; ///< It was set by a plain `Key=`, when the key had values.

	/** True, Yes, On or 1, and their opposites, in any letter case. */
	IDABLE_CONTENT_API TIdResult<bool> ParseBool() const;
	IDABLE_CONTENT_API TIdResult<std::int64_t> ParseInteger(std::int64_t Min, std::int64_t Max) const;
	IDABLE_CONTENT_API TIdResult<double> ParseNumber() const;

	/** With forward slashes. A relative path is taken from the ini's folder. */
	IDABLE_CONTENT_API TIdResult<std::string> ParsePath() const;

	/** The fields of `(X=1,Y=(Z=2))`, or the nameless elements of `(A,B)`. */
	IDABLE_CONTENT_API TIdResult<std::vector<FIdIniField>> ParseFields() const;
};

struct FIdIniField
{
	std::string Name;
	FIdIniValue Value;
};

/** Keys and sections have the spelling and the place of their first mention. */
struct FIdIniKey
{
	std::string Name;
	FIdIniPlace Place;
	std::vector<FIdIniValue> Values{};
};

struct FIdIniSection
{
	std::string Name;
	FIdIniPlace Place;
	std::vector<FIdIniKey> Keys{};
};

/** Ini files in Unreal's syntax, each laid over those before it. Sections and keys ignore letter case. */
class FIdIni
{
public:
	static constexpr std::size_t MaxFileBytes = std::size_t{1} << 24U;
	static constexpr std::size_t MaxKeyValues = 65536;
	static constexpr std::size_t MaxEntries = 1000000; ///< Sections, keys and values, over all the files.

	/** Lays a file, in any text encoding, over what was read before. A failure keeps the lines above the fault. */
	IDABLE_CONTENT_API TIdResult<> Read(const std::string& File);

	/** The same for UTF-8 text that is in memory. File is what places and paths refer to. */
	IDABLE_CONTENT_API TIdResult<> ReadText(const std::string& File, std::string_view Text);

	/** Call it before reading. For this key, `+` then takes the same text from two folders for two values. */
	IDABLE_CONTENT_API void MarkAsPaths(std::string_view Section, std::string_view Key);

	/** Empty if there is no such key. Valid until the next read. */
	IDABLE_CONTENT_API std::span<const FIdIniValue> Values(std::string_view Section, std::string_view Key) const;

	std::span<const FIdIniSection> Sections() const { return All; }

	/** One for each line that was skipped because it means nothing. */
	std::span<const std::string> Warnings() const { return Skipped; }

private:
	using FTextPair = std::pair<std::string, std::string>;

	struct FKeyIndex
	{
		std::size_t Position = 0;
		std::multiset<FTextPair> Present{}; ///< Each value's text, with its folder if the key holds paths.
	};

	TIdResult<> ReadLine(std::string_view Line, const FIdIniPlace& Place, std::optional<std::size_t>& Section);
	TIdResult<> Apply(FIdIniSection& Section, char Operator, std::string_view Name, FIdIniValue Value);

	std::vector<FIdIniSection> All;
	std::vector<std::string> Skipped;
	std::size_t Entries = 0;

	// By names in lower case.
	std::map<std::string, std::size_t> SectionPositions;
	std::map<FTextPair, FKeyIndex> KeyIndexes;
	std::set<FTextPair> PathKeys;
};
} // namespace Idable
