#pragma once

#include "Army.h"

#include <Idable/Console.h>
#include <Idable/Script.h>

namespace Idable::Testing
{
/** The army game, with a sandbox. */
struct FScripted : FArmyWorld
{
	explicit FScripted(const FIdScriptSettings& Limits = {}, EIdRole Role = EIdRole::Authority)
		: FArmyWorld(Role), Script(std::move(*FIdScript::Sandbox(Ids, Limits)))
	{
		SetKinds(Ids, {"Archer", "Knight"});
	}

	/** What the chunk returns, as a JSON array; or its error. */
	std::string operator()(std::string_view Code) { return Lua(Code); }

	std::string Lua(std::string_view Code)
	{
		const TIdResult<FIdList> Values = Script.Run(Code);
		if (!Values)
		{
			return Values.Error().Message;
		}
		const std::string Json = ToJson(FCommandReply{{{"", *Values}}});
		return Json.substr(Json.find('['), Json.size() - Json.find('[') - 1);
	}

	FIdScript Script;
};
} // namespace Idable::Testing

using namespace Idable;
using namespace Idable::Testing;
