#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>

namespace Idable::Testing
{
/** An empty folder for one test, removed with all that is in it. */
class FScratchFolder
{
public:
	FScratchFolder()
	{
		do
		{
			Root = std::filesystem::temp_directory_path() / ("IdableTest" + std::to_string(std::random_device()()));
		} while (!std::filesystem::create_directory(Root));
	}

	~FScratchFolder()
	{
		std::error_code Ignored;
		std::filesystem::remove_all(Root, Ignored);
	}

	FScratchFolder(const FScratchFolder&) = delete;
	FScratchFolder& operator=(const FScratchFolder&) = delete;

	/** The path of something in the folder, or of the folder itself. */
	std::string Path(std::string_view Name = "") const { return Root.generic_string() + '/' + std::string(Name); }

	/** Writes a file and the folders above it, and returns its path. */
	std::string Write(std::string_view Name, std::string_view Bytes) const
	{
		std::filesystem::create_directories((Root / Name).parent_path());
		std::ofstream(Root / Name, std::ios::binary) << Bytes;
		return Path(Name);
	}

private:
	std::filesystem::path Root;
};
} // namespace Idable::Testing
