#pragma once

#include <Idable/Core.h>

namespace Skirmish
{
using namespace Idable;

/** For a failure in the middle of a frame, which has no caller to tell. */
inline void LogFailure(const FIdSubsystem& Ids, const TIdResult<>& Result)
{
	if (!Result)
	{
		Ids.Log(EIdLogLevel::Error, Result.Error().Message);
	}
}

/** Sets a property of a live object, and tells Idable if that changed it. Idable cannot see a plain assignment. */
template <class T>
void Change(FIdObject& Object, std::string_view Property, T& Member, std::type_identity_t<T> Value)
{
	if (Member != Value)
	{
		Member = std::move(Value);
		Object.MarkChanged(Property);
	}
}
} // namespace Skirmish
