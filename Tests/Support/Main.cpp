#define BOOST_TEST_MODULE Idable
#include <boost/test/unit_test.hpp>
