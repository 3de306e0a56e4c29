#pragma once

#include "CoreMinimal.h"

IDABLE_API DECLARE_LOG_CATEGORY_EXTERN(LogIdable, Log, All);
