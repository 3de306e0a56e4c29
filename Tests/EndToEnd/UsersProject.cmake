# Builds Orchard, a user's project, with Idable brought in by Way, and plays it.

include("${CMAKE_CURRENT_LIST_DIR}/Expect.cmake")

file(COPY "${CMAKE_CURRENT_LIST_DIR}/Orchard" DESTINATION "${Scratch}")

if(Way STREQUAL FindPackage)
	run(0 "${CMAKE_COMMAND}" --install "${IdableBuild}" --prefix "${Scratch}/Installed")
	file(RENAME "${Scratch}/Installed" "${Scratch}/Moved")
	set(Program "${Scratch}/Moved/bin/idable")
	set(Options "-DCMAKE_PREFIX_PATH=${Scratch}/Moved")
	run(0 "${Program}" demo)
else()
	set(Options "-DIdableSource=${IdableSource}" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
endif()

run(0 "${CMAKE_COMMAND}" -S Orchard -B Build -G "${Generator}" "-DCMAKE_CXX_COMPILER=${Compiler}"
	"-DCMAKE_CXX_COMPILER_LAUNCHER=${Launcher}" -DWay=${Way} ${Options})
run(0 "${CMAKE_COMMAND}" --build Build)

run(0 "${Scratch}/Build/Fell")
expect_match("${Output}" "^Felled Tree:TempSync.1\n$")
if(Way STREQUAL FetchContent)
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
