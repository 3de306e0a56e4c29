# Each folder of .cpp files is one test program, compiled as one file, since Boost's headers cost more than the tests.
# It links the module of the folder's name and sees its private headers. A CMakeLists in the folder can add to it.

find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS unit_test_framework)
find_package(Threads REQUIRED)

file(GLOB Sources CONFIGURE_DEPENDS Support/*.cpp)
add_library(IdableTestSupport OBJECT ${Sources})
target_include_directories(IdableTestSupport PUBLIC Support)
target_link_libraries(IdableTestSupport PUBLIC Idable::Core Boost::unit_test_framework Threads::Threads)

file(GLOB Folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
list(REMOVE_ITEM Folders Support)
if(NOT IDABLE_BUILD_HOST)
	list(REMOVE_ITEM Folders Host EndToEnd)
endif()
if(NOT TARGET Idable::NetENet)
	list(REMOVE_ITEM Folders NetENet)
endif()

foreach(Folder IN LISTS Folders)
	file(GLOB Sources CONFIGURE_DEPENDS ${Folder}/*.cpp)
	if(Sources)
		set(Target Idable${Folder}Tests)
		add_executable(${Target} ${Sources})
		set_target_properties(${Target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
		target_include_directories(${Target} PRIVATE "${PROJECT_SOURCE_DIR}/Source/Runtime/${Folder}/Private")
		target_link_libraries(${Target} PRIVATE IdableTestSupport $<TARGET_NAME_IF_EXISTS:Idable::${Folder}>)
		add_test(NAME ${Folder} COMMAND ${Target})
	endif()
	if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${Folder}/CMakeLists.txt")
		add_subdirectory(${Folder})
	endif()
endforeach()
