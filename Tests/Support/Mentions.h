#pragma once

#include <Idable/Result.h>

#include <boost/test/unit_test.hpp>

#include <string_view>

namespace Idable::Testing
{
/** For BOOST_TEST: whether the text holds the part. A failure shows both. */
inline boost::test_tools::predicate_result Mentions(std::string_view Text, std::string_view Part)
{
	boost::test_tools::predicate_result Result(Text.find(Part) != std::string_view::npos);
	Result.message() << "looked for \"" << Part << "\" in \"" << Text << '"';
	return Result;
}

/** For BOOST_TEST: whether the call failed, with a message that holds the part. */
inline boost::test_tools::predicate_result FailsMentioning(const TIdResult<>& Result, std::string_view Part)
{
	return Result ? boost::test_tools::predicate_result(false) : Mentions(Result.Error().Message, Part);
}
} // namespace Idable::Testing
