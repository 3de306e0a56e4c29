# What the scripts share. Each starts with an empty Scratch folder.

cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE "${Scratch}")
file(MAKE_DIRECTORY "${Scratch}")

# run(<status> <command>... [INPUT <line>...]) sets Output and Errors, and fails the test on any other exit status.
function(run Expected)
	cmake_parse_arguments(PARSE_ARGV 1 Arg "" "" INPUT)
	list(JOIN Arg_INPUT "\n" Input)
	file(WRITE "${Scratch}/Input" "${Input}")
	execute_process(COMMAND ${Arg_UNPARSED_ARGUMENTS} WORKING_DIRECTORY "${Scratch}" INPUT_FILE "${Scratch}/Input"
		RESULT_VARIABLE Status OUTPUT_VARIABLE Output ERROR_VARIABLE Errors)
	if(NOT Status STREQUAL Expected)
		message(FATAL_ERROR "${Arg_UNPARSED_ARGUMENTS} gave ${Status}, not ${Expected}:\n${Output}\n${Errors}")
	endif()
	set(Output "${Output}" PARENT_SCOPE)
	set(Errors "${Errors}" PARENT_SCOPE)
endfunction()

function(expect_match Text Pattern)
	if(NOT Text MATCHES "${Pattern}")
		message(FATAL_ERROR "Expected to find '${Pattern}' in:\n${Text}")
	endif()
endfunction()

# expect_reply(<line, from 0> <value> <key or index>...) checks Output, all of whose lines must be JSON.
function(expect_reply Line Expected)
	string(STRIP "${Output}" Replies)
	string(REPLACE "\n" "," Replies "[${Replies}]")
	string(JSON Actual GET "${Replies}" ${Line} ${ARGN})
	if(NOT Actual STREQUAL Expected)
		message(FATAL_ERROR "Expected ${ARGN} of reply ${Line} to be '${Expected}', not '${Actual}':\n${Output}")
	endif()
endfunction()
