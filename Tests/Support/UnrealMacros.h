#pragma once

// Stand-ins for the macros that an Unreal build, and <windows.h> with it, define before any of Idable is read.

#define check(Condition) static_cast<void>(Condition)
#define checkf(Condition, ...) static_cast<void>(Condition)
#define verify(Condition) static_cast<void>(Condition)
#define ensure(Condition) static_cast<bool>(Condition)
#define TEXT(Literal) u##Literal
#define LIKELY(Condition) (Condition)
#define UNLIKELY(Condition) (Condition)
#define FORCEINLINE inline
#define PI 3.1415926F
#define INDEX_NONE (-1)
#define CPP 1
#define IN
#define OUT
#define GetObject GetObjectW
#define GetClassName GetClassNameW
#define GetMessage GetMessageW
#define SendMessage SendMessageW
