// Idable without the host, and with Boost's signals.

#include <Idable/Signals.h>

#include "Tree.h"

#include <cstdio>

int main()
{
	Idable::FIdSubsystem Ids;
	Ids.OnDeleted<ITree>().connect([](Idable::FAnyId Id) { std::printf("Felled %s\n", ToString(Id).c_str()); });
	const ITree& Tree = *Ids.Spawn<FTree>();
	return Ids.Delete(Tree.GetId()) ? 0 : 1;
}
