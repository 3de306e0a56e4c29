# What only separate libraries, a process's exit or the compiler can show.

if(IDABLE_SHARED)
	foreach(Side First Second)
		add_library(IdableLinkage${Side} SHARED Programs/Library.cpp)
		target_compile_definitions(IdableLinkage${Side} PRIVATE SIDE=${Side}Library SIDE_${Side})
		target_link_libraries(IdableLinkage${Side} PRIVATE Idable::Core)
	endforeach()
	add_executable(IdableLinkage Programs/Main.cpp)
	target_link_libraries(IdableLinkage PRIVATE Idable::Core IdableLinkageFirst IdableLinkageSecond)
	add_test(NAME Linkage.LibrariesShareOneRegistryPerTypeAndGlobalsOutliveMain COMMAND IdableLinkage)
endif()

function(idable_expect_compile_error Name Message)
	if(NOT MSVC)
		add_test(NAME Linkage.${Name}IsRefusedReadably COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only
			"-I${PROJECT_SOURCE_DIR}/Source/Runtime/Core/Public" -D${Name} "${CMAKE_CURRENT_SOURCE_DIR}/Programs/Mistakes.cpp")
		set_tests_properties(Linkage.${Name}IsRefusedReadably PROPERTIES PASS_REGULAR_EXPRESSION "error[^\n]*${Message}")
	endif()
endfunction()

idable_expect_compile_error(AnotherTypesMixin "must inherit the mixin for itself")
idable_expect_compile_error(AnInterfaceListedTwice "listed twice")
idable_expect_compile_error(AnInterfaceInheritedTwice "inherited twice")
idable_expect_compile_error(APointerProperty "cannot hold this type")

# Without any of those definitions the file is good, so the errors are the mistakes' own.
add_library(IdableNoMistakes OBJECT Programs/Mistakes.cpp)
target_link_libraries(IdableNoMistakes PRIVATE Idable::Core)
