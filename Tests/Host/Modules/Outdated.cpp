// A module of another release, which ends the process if any of its code runs.

#include <Idable/HostModule.h>

#include <cstdlib>

#undef IDABLE_VERSION
#define IDABLE_VERSION "0.0.1"

[[gnu::constructor]] static void AbortOnLoad()
{
	std::abort();
}

IDABLE_HOST_MODULE(Idable::IHostModule)
