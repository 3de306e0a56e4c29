#pragma once

// The bytes of baked tables, saves and packets: little-endian numbers, and LEB128 varints.

#include <Idable/Result.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace Idable::Detail
{
static_assert(std::endian::native == std::endian::little, "The formats copy numbers as they lie in memory.");

/** Signed numbers near zero become small unsigned ones: 0, -1, 1, -2 and so on. */
constexpr std::uint64_t ToZigzag(std::int64_t Number)
{
	return static_cast<std::uint64_t>(Number) << 1U ^ static_cast<std::uint64_t>(Number >> 63);
}

constexpr std::int64_t FromZigzag(std::uint64_t Number)
{
	return static_cast<std::int64_t>(Number >> 1U ^ (0 - (Number & 1U)));
}

class FByteWriter
{
public:
	void Varint(std::uint64_t Number)
	{
		char* Out = Room(10);
		for (; Number >= 0x80; Number >>= 7U)
		{
			*Out++ = static_cast<char>(Number | 0x80U);
		}
		*Out++ = static_cast<char>(Number);
		Used = static_cast<std::size_t>(Out - Buffer.data());
	}

	template <class T>
	void Fixed(T Number)
	{
		std::memcpy(Room(sizeof(T)), &Number, sizeof(T));
		Used += sizeof(T);
	}

	void Raw(std::string_view Bytes)
	{
		std::copy(Bytes.begin(), Bytes.end(), Room(Bytes.size()));
		Used += Bytes.size();
	}

	/** Its length, then its bytes. */
	void Text(std::string_view Bytes)
	{
		Varint(Bytes.size());
		Raw(Bytes);
	}

	std::size_t Size() const { return Used; }
	std::string_view View() const { return {Buffer.data(), Used}; }

	/** Forgets what was written after the first Size bytes. */
	void Rewind(std::size_t Size = 0) { Used = Size; }

private:
	char* Room(std::size_t Size)
	{
		if (Buffer.size() - Used < Size) [[unlikely]]
		{
			Buffer.resize(std::max(Buffer.size() * 2, Used + Size));
		}
		return Buffer.data() + Used;
	}

	std::string Buffer;
	std::size_t Used = 0;
};

/** Never reads past its end. After a fault it reads only zeros, so a caller can check once, at the end of a part. */
class FByteReader
{
public:
	explicit FByteReader(std::string_view Bytes) : At(Bytes.data()), End(Bytes.data() + Bytes.size()) {}

	std::uint64_t Varint()
	{
		if (At != End && static_cast<unsigned char>(*At) < 0x80) [[likely]]
		{
			return static_cast<unsigned char>(*At++);
		}
		std::uint64_t Number = 0;
		for (unsigned Shift = 0; At != End && (Shift < 63 || static_cast<unsigned char>(*At) <= 1); Shift += 7)
		{
			const auto Byte = static_cast<unsigned char>(*At++);
			Number |= std::uint64_t{Byte & 0x7FU} << Shift;
			if (Byte < 0x80)
			{
				return Number;
			}
		}
		Require(false);
		return 0;
	}

	/** A varint that must be less than Bound, which fits 32 bits. */
	std::uint32_t Below(std::uint64_t Bound)
	{
		const std::uint64_t Number = Varint();
		return Require(Number < Bound) ? static_cast<std::uint32_t>(Number) : 0;
	}

	/** A count of things that each take a byte or more, so it never asks for more than the input justifies. */
	std::size_t Count()
	{
		const std::uint64_t Number = Varint();
		return Require(Number <= Left()) ? static_cast<std::size_t>(Number) : 0;
	}

	template <class T>
	T Fixed()
	{
		T Number{};
		if (Require(sizeof(T) <= Left()))
		{
			std::memcpy(&Number, std::exchange(At, At + sizeof(T)), sizeof(T));
		}
		return Number;
	}

	std::string_view Raw(std::size_t Size)
	{
		return Require(Size <= Left()) ? std::string_view(std::exchange(At, At + Size), Size) : "";
	}

	std::string_view Text() { return Raw(Count()); }

	/** Returns the condition, and notes a fault unless it holds. */
	bool Require(bool bHolds)
	{
		if (!bHolds) [[unlikely]]
		{
			bFailed = true;
			At = End;
		}
		return bHolds;
	}

	std::size_t Left() const { return static_cast<std::size_t>(End - At); }
	bool IsGood() const { return !bFailed; }

private:
	const char* At;
	const char* End;
	bool bFailed = false;
};

/** Changing any one byte always changes it. It guards against accidents, not against forgery. */
IDABLE_CORE_API std::uint64_t HashBytes(std::string_view Bytes, std::uint64_t Seed = 0);

/** A kind of file. Every version starts alike: magic, version (4 bytes), the body's size (8), and its hash (8). */
struct FFileFormat
{
	std::string_view Magic; ///< 8 bytes.
	std::uint32_t Version = 0;
	std::string_view Noun; ///< "save".

	/** The file whose body is these parts. */
	IDABLE_CORE_API std::string Seal(const std::vector<std::string_view>& Parts) const;

	/** The body, or whether the file is empty, foreign, truncated, altered or newer. */
	IDABLE_CORE_API TIdResult<std::string_view> Open(std::string_view File) const;
};
} // namespace Idable::Detail
