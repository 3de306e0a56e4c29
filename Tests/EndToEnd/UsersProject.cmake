# Builds Orchard, a user's project, with Idable brought in by Way, and plays it.

include("${CMAKE_CURRENT_LIST_DIR}/Expect.cmake")

# Outside the checkout, nothing of it is found by accident. A failure leaves the folder, and the next run clears it.
set(Temporary $ENV{TMPDIR} /tmp)
list(GET Temporary 0 Temporary)
string(MD5 Key "${Scratch}")
set(Scratch "${Temporary}/Idable ${Way} ${Key}")
file(REMOVE_RECURSE "${Scratch}")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/Orchard" DESTINATION "${Scratch}")

if(Way STREQUAL FindPackage)
	run(0 "${CPack}" --config "${IdableBuild}/CPackConfig.cmake" -C "${Configuration}" -G TGZ
		-B "${Scratch}/Packed" -D CPACK_PACKAGE_FILE_NAME=Idable)
	file(ARCHIVE_EXTRACT INPUT "${Scratch}/Packed/Idable.tar.gz" DESTINATION "${Scratch}")
	file(REMOVE_RECURSE "${Scratch}/Packed")
	set(Program "${Scratch}/Idable/bin/idable")
	set(Options "-DCMAKE_PREFIX_PATH=${Scratch}/Idable")
	if(Sanitized)
		list(APPEND Options -DCMAKE_EXE_LINKER_FLAGS=-fsanitize=address,undefined)
	endif()
	set(Targets all)
	run(0 "${Program}" demo)
else()
	foreach(Part CMakeLists.txt cmake Source)
		file(COPY "${IdableSource}/${Part}" DESTINATION "${Scratch}/Origin")
	endforeach()
	run(0 git -C Origin init --initial-branch=main)
	run(0 git -C Origin add --all)
	run(0 git -C Origin -c user.name=Orchard -c user.email=orchard@example.invalid -c commit.gpgsign=false commit -m Idable)
	set(Options "-DIdableUrl=file://${Scratch}/Origin" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
	set(Targets Fell)
endif()

run(0 "${CMAKE_COMMAND}" -S Orchard -B Build -G "${Generator}" "-DCMAKE_CXX_COMPILER=${Compiler}"
	"-DCMAKE_CXX_COMPILER_LAUNCHER=${Launcher}" -DWay=${Way} ${Options})
run(0 "${CMAKE_COMMAND}" --build Build --target ${Targets})

run(0 "${Scratch}/Build/Fell")
expect_match("${Output}" "^Felled Tree:TempSync.1\nTree:TempSync.1 was deleted [^\n]*Fell.cpp")
if(Way STREQUAL FetchContent)
	file(REMOVE_RECURSE "${Scratch}")
	return()
endif()

run(1 "${Program}" host --plugins Build/Plugins --json INPUT
	"Ids.Spawn Tree Label=\"Old Oak\""
	"Tick 3"
	"Ids.Find Tree:TempSync.2"
	"Orchard.Count"
	"Ids.Delete Tree:TempSync.2"
	"Ids.Why Tree:TempSync.2"
	"Ids.Find Tree:TempSync.2"
	"Plugins")
expect_reply(0 Tree:TempSync.2 ids 0)
expect_reply(2 "Old Oak" properties Label)
expect_reply(2 3 properties Age)
expect_reply(3 2 trees)
expect_reply(5 deleted state)
expect_reply(6 OFF ok)
expect_match("${Errors}" "Trees at the end: 1")

# Bees sorts first, but depends on Orchard.
file(READ "${Scratch}/Build/Plugins/Bees/Config/DefaultBees.ini" Config)
expect_match("${Config}" "Hives=2")
expect_match("${Errors}" "Trees when the bees came: 1")
file(REMOVE_RECURSE "${Scratch}")
