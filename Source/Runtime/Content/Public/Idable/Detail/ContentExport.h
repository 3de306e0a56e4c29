#pragma once

#include <Idable/Detail/Export.h>

#ifndef IDABLE_CONTENT_API
#define IDABLE_CONTENT_API IDABLE_IMPORT
#endif
