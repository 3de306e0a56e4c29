# A battle is saved in one process, and goes on in another whose content has changed.

include("${CMAKE_CURRENT_LIST_DIR}/../EndToEnd/Expect.cmake")

set(Host "${Program}" host --plugins "${Skirmish}" --json)
set(Lists "Ids.List Unit" "Ids.List Factory" "Ids.List Match")

foreach(Kind Medic Scout Vampire)
	file(WRITE "${Scratch}/${Kind}.csv"
		"Name,Health,Damage,Velocity,Radius,Range,ShotVelocity,ReloadTime,BuildTime,Prefab,SpawnWeight\n"
		"${Kind},900,1,3,8,120,12,20,30,BP_${Kind},9")
	file(WRITE "${Scratch}/${Kind}.ini" "[Idable.Content]\n+Packages=${Kind}s\n+Tables=(Name=Kind,File=${Kind}.csv)")
endforeach()
set(Original --config Medic.ini --config Scout.ini)
set(Changed --config Vampire.ini --config Scout.ini --config Medic.ini)

# Sets Objects to the replies to Lists.
macro(read_objects)
	string(REGEX MATCHALL "\"count\":[^\n]*" Objects "${Output}")
endmacro()

function(expect_same_objects)
	read_objects()
	# A list is in id order, which for placed objects follows the packages'.
	foreach(Side Objects Saved)
		string(REGEX MATCHALL "\"class\":[^}]*}[^}]*" ${Side} "${${Side}}")
		list(SORT ${Side})
	endforeach()
	if(NOT Objects OR NOT Objects STREQUAL Saved)
		message(FATAL_ERROR "The save had:\n${Saved}\nThe load gave:\n${Objects}")
	endif()
endfunction()

run(0 ${Host} ${Original} INPUT "Ids.Spawn Soldier Group=Medics Index=1 Kind=Medic Team=Red Health=9000"
	"Ids.Spawn Soldier Group=Scouts Index=1 Kind=Scout Team=Blue Health=8000" "Tick 300" "Ids.Save Battle.sav" ${Lists}
	"Ids.Spawn Soldier")
read_objects()
set(Saved "${Objects}")
expect_match("${Saved}" "Unit:PermSync[^}]*}[^}]*\"Kind\":\"Medic\"")
string(REGEX MATCH "(Unit:PermSync.[0-9]+)\"]}\n$" Found "${Output}")
set(NextId "${CMAKE_MATCH_1}")

# The same objects have the same ids, the next id is the same, and the battle goes on.
foreach(Mods Original Changed)
	run(0 ${Host} ${${Mods}} INPUT "Ids.Load Battle.sav" "Ids.Save Again.sav" ${Lists} "Ids.Spawn Soldier" "Tick 600"
		"Ids.Find Match:PermSync.1")
	expect_same_objects()
	expect_reply(0 "[]" warnings)
	expect_reply(5 "${NextId}" ids 0)
	expect_reply(7 900 properties Clock)
	expect_match("${Errors}" "^$")
	run(0 "${CMAKE_COMMAND}" -E compare_files Battle.sav Again.sav)
endforeach()

# A session without the mods loses nothing of theirs.
run(0 ${Host} INPUT "Ids.Load Battle.sav" "Ids.Save Without.sav" "Tick 100")
expect_match("${Output}" "\"warnings\":[^\n]*Medics")
run(0 ${Host} ${Changed} INPUT "Ids.Load Without.sav" ${Lists})
expect_same_objects()

# The ini's five kinds of redirect reach the load.
file(WRITE "${Scratch}/Renames.ini" [[
[Idable.Redirects]
+RowRedirects=(Table="Kind",OldName="Medic",NewName="Vampire")
+PackageRedirects=(OldName="Medics",NewName="Vampires")
+PropertyRedirects=(Class="Soldier",OldName="Health",NewName="Vigour")
+ClassRedirects=(OldName="UnitFactory",NewName="Plant")
+TypeRedirects=(OldName="Factory",NewName="Builder")
]])
run(0 ${Host} ${Changed} --config Renames.ini INPUT "Ids.Load Battle.sav" "Ids.Find Unit:Vampires.1")
expect_reply(1 Vampire properties Kind)
foreach(Name Vigour Plant Builder)
	expect_match("${Output}" "\"warnings\":[^\n]*${Name}")
endforeach()

file(WRITE "${Scratch}/Bad.ini" [[
[Idable.Redirects]
+ClassRedirects=(OldName=Tower,NewName=Keep)
+ClassRedirects=(OldName=Keep,NewName=Tower)
+RowRedirects=(OldName=Zombie,NewName=Walker)
]])
run(1 ${Host} --config Bad.ini)
expect_match("${Errors}" "Bad.ini:3: The redirect from 'Keep' to 'Tower' closes a loop")
expect_match("${Errors}" "Bad.ini:4: The field Table is missing")

# inspect knows a save by its first bytes, or else by its extension, and needs no game.
file(COPY_FILE "${Scratch}/Battle.sav" "${Scratch}/Slot1")
run(0 "${Program}" inspect Slot1 --json)
expect_match("${Output}" "^{\"ok\":true.*UnitFactory")
file(WRITE "${Scratch}/Notes.SAV" "Name,Health\nMedic,5")
run(1 "${Program}" inspect Notes.SAV)
expect_match("${Errors}" "Notes.SAV.*not an Idable save")
