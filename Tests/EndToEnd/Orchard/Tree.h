#pragma once

#include <Idable/Core.h>

#include <string>

struct ITree : Idable::IIdable<ITree>
{
	int Age = 0;
};

struct FTree : Idable::TIdObject<ITree>
{
	std::string Label;
};
