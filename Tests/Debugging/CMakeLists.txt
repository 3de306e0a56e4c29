find_program(IDABLE_GDB gdb)
if(NOT IDABLE_GDB OR MSVC OR CMAKE_CROSSCOMPILING)
	message(STATUS "The gdb printers are not tested: they need gdb, and a program that it can run here.")
	return()
endif()

add_executable(IdablePaused Programs/Paused.cpp)
target_compile_options(IdablePaused PRIVATE -g2 -O0)
target_link_libraries(IdablePaused PRIVATE Idable::Core)

add_test(NAME Debugging.GdbShowsIdsAndNamesWithoutCalls COMMAND "${IDABLE_GDB}" -batch -nx
	-x "${PROJECT_SOURCE_DIR}/Debugging/IdableGdb.py" -ex "set may-call-functions off" -ex "break Game::Pause" -ex run
	-ex "print Held" $<TARGET_FILE:IdablePaused>)
string(JOIN ", " Expected
	"{Unit = Unit:TempSync.12" "NeverInterned = Factory:1.16777215" "Renamed = Hero:PermLocal.3" "Null = null"
	"Any = Unit:TempSync.12" "AnyRenamed = Hero:PermLocal.3" "AnyNull = null"
	"First = \"Pike\"" "Late = \"Banner599\"" "Empty = \"\"" "Unknown = #1000" "Wild = #4000000000}")
set_tests_properties(Debugging.GdbShowsIdsAndNamesWithoutCalls PROPERTIES PASS_REGULAR_EXPRESSION "${Expected}")
