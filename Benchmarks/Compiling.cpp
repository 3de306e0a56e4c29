#include "Bench.h"

#include <cstdlib>

namespace Bench
{
namespace
{
/** An empty file that includes the header, with this build's compiler. */
FPass Compile(const std::string& Folder, const std::string& Header)
{
	return {[Command = "'" IDABLE_COMPILER "' -std=c++20 -O2 -c -o /dev/null -x c++ /dev/null -I '" + Folder +
					"' -include " + Header]
		{
			Require(std::system(Command.c_str()) == 0, "the header to compile"); // NOLINT(bugprone-command-processor)
			return std::size_t{1};
		}};
}

void DeclareCompiling()
{
	const std::string Work = "Include the header";
	AddTimed(Work, 1, "Idable", [] { return Compile(IDABLE_CORE_HEADERS, "Idable/Core.h"); });
#ifdef IDABLE_WITH_ENTT
	AddTimed(Work, 1, "EnTT", [] { return Compile(IDABLE_ENTT_HEADERS, "entt/entity/registry.hpp"); });
#endif
}

const bool bCompilingAdded = AddSuite(DeclareCompiling);
} // namespace
} // namespace Bench
