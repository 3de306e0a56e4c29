// Idable without the host, and with Boost's signals.

#include <Idable/Signals.h>

#include "Tree.h"

#include <cstdio>

int main()
{
	Idable::FIdSubsystem Ids;
	Ids.OnDeleted<ITree>().connect([](Idable::FAnyId Id) { std::printf("Felled %s\n", ToString(Id).c_str()); });
	const ITree& Tree = *Ids.Spawn<FTree>();
	const Idable::TId<ITree> Id = Tree.GetId();
	if (Ids.Find(Id) != &Tree || !Ids.Delete(Id) || Ids.Find(Id) != nullptr)
	{
		return 1;
	}
	std::puts(Ids.Why(Id).Message.c_str());
}
