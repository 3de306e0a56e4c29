#pragma once

#include <Idable/Core.h>

struct IApple : Idable::IIdable<IApple>
{
};
struct IPear : Idable::IIdable<IPear>
{
};
struct FApple : Idable::TIdObject<IApple>
{
};
struct FPear : Idable::TIdObject<IPear>
{
};
