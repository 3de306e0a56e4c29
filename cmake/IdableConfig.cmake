# Gives Idable::Core and the other targets, idable_add_plugin and idable_bake.

cmake_policy(VERSION 3.25)

if(NOT TARGET Idable::Core)
	include("${CMAKE_CURRENT_LIST_DIR}/IdableTargets.cmake")

	# Only <Idable/Signals.h> includes Boost, so a project without Boost can use all the rest.
	find_package(Boost 1.81 CONFIG QUIET)
	if(Boost_FOUND)
		target_link_libraries(Idable::Core INTERFACE Boost::headers)
	endif()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/IdablePlugin.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/IdableBake.cmake")
