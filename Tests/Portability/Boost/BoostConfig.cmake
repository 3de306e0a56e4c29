# Makes Boost's targets from the headers in IDABLE_BOOST_HEADERS alone, so that any version serves any compiler.

if(NOT TARGET Boost::headers)
	add_library(Boost::headers INTERFACE IMPORTED)
	target_include_directories(Boost::headers INTERFACE "${IDABLE_BOOST_HEADERS}")
endif()

if("unit_test_framework" IN_LIST Boost_FIND_COMPONENTS AND NOT TARGET Boost::unit_test_framework)
	file(CONFIGURE OUTPUT BoostTest.cpp CONTENT "#include <boost/test/included/unit_test.hpp>\n")
	add_library(BoostTest STATIC "${CMAKE_CURRENT_BINARY_DIR}/BoostTest.cpp")
	target_link_libraries(BoostTest PUBLIC Boost::headers)
	add_library(Boost::unit_test_framework ALIAS BoostTest)
endif()
