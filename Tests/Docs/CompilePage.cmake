# Compiles the ```cpp blocks of Page, in order, as one file. .ci/unreal compiles those that need Unreal.

cmake_minimum_required(VERSION 3.25)

set(Fence "\n```cpp\n")
string(LENGTH "${Fence}" FenceLength)
file(READ "${Page}" Text)
set(Code "")
set(Start 0)
while(TRUE)
	string(SUBSTRING "${Text}" ${Start} -1 Rest)
	string(FIND "${Rest}" "${Fence}" Offset)
	if(Offset EQUAL -1)
		break()
	endif()
	math(EXPR Start "${Start} + ${Offset} + ${FenceLength}")
	string(SUBSTRING "${Text}" ${Start} -1 Rest)
	string(FIND "${Rest}" "\n```" Length)
	string(SUBSTRING "${Rest}" 0 ${Length} Block)

	# So that the compiler's errors point into the page.
	string(SUBSTRING "${Text}" 0 ${Start} Before)
	string(REGEX REPLACE "[^\n]" "" LineBreaks "${Before}")
	string(LENGTH "\n${LineBreaks}" Line)
	string(APPEND Code "#line ${Line} \"${Page}\"\n${Block}\n")
endwhile()

if(Code STREQUAL "")
	message(FATAL_ERROR "No C++ was found in ${Page}.")
endif()
file(WRITE "${Source}" "${Code}")
list(TRANSFORM Includes PREPEND -I)
execute_process(COMMAND "${Compiler}" -std=c++20 -fsyntax-only -Wall -Wextra -Wshadow -Werror ${Includes} "${Source}"
	COMMAND_ERROR_IS_FATAL ANY)
