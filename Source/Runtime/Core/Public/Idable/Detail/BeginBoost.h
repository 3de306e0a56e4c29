// Boost's headers go between this file and EndBoost.h: they use names that Unreal defines as macros.
#pragma push_macro("check")
#pragma push_macro("verify")
#pragma push_macro("TEXT")
#pragma push_macro("PI")
#undef check
#undef verify
#undef TEXT
#undef PI

#ifdef _MSC_VER
#pragma warning(push, 0)
#pragma warning(disable : 4191 4668)
#endif
