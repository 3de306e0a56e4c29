# Ini files, from the plugins and the command line, as they reach a game.

include("${CMAKE_CURRENT_LIST_DIR}/Expect.cmake")

set(Host "${Program}" host --json --plugins "${Scratch}/../Plugins" --plugins Mods)

# A plugin without a module. Each has the same line in its ini, which names a file of its own.
function(add_mod Name Needs Rows)
	file(WRITE "${Scratch}/Mods/${Name}/${Name}.uplugin" "{\"Plugins\": [{\"Name\": \"${Needs}\", \"Enabled\": true}]}")
	file(WRITE "${Scratch}/Mods/${Name}/Config/DefaultIdable.ini" "[Idable.Content]\n+Tables=(Name=Species,File=Rows.csv)")
	file(WRITE "${Scratch}/Mods/${Name}/Config/Rows.csv" "Name,Wingspan\n${Rows}")
endfunction()

# Plugins are read in the order of their needs, and --config after them. A disabled plugin is not read.
add_mod(Woods Aviary "Wren,15\nOwl,90\nCrow,95")
add_mod(Giants Woods "Owl,180\nCrow,190")
add_mod(Unused Giants "Wren,1")
file(WRITE "${Scratch}/Mods/Unused/Unused.uplugin" [[{"EnabledByDefault": false}]])
file(WRITE "${Scratch}/Game/Birds.csv" "Name,Wingspan,Prey\nCrow,99,Wren")
file(WRITE "${Scratch}/Game/Game.ini" [[
[Idable.Content]
+Packages=Marsh ; a DLC
+Tables=(Name="Species", File="Birds.csv", Columns=(Prey="Row<Species>"))
]])
run(0 ${Host} --config Game/Game.ini INPUT "Ids.Spawn Bird Species=Wren" "Ids.Spawn Bird Species=Owl"
	"Ids.Spawn Bird Species=Crow Group=Marsh Index=7" "Ids.Find Bird:TempSync.1" "Ids.Find Bird:TempSync.2"
	"Ids.Find Bird:1.7" Ids.Tables)
expect_reply(2 Bird:Marsh.7 ids 0)
expect_reply(3 15 properties Wingspan)
expect_reply(4 180 properties Wingspan)
expect_reply(5 99 properties Wingspan)
expect_reply(5 Crow properties Species)
expect_match("${Errors}" "^$")

# Columns makes a reference, which is checked.
file(WRITE "${Scratch}/Game/Birds.csv" "Name,Wingspan,Prey\nCrow,99,Worm")
run(1 ${Host} --config Game/Game.ini)
expect_match("${Errors}" "Birds.csv:2.*Worm")

# The core has its setting: with room for one deletion, the older is forgotten.
file(WRITE "${Scratch}/Short.ini" "[idable.core]\nrememberedDeletions=1")
run(0 ${Host} --config Short.ini INPUT "Ids.Spawn Bird" "Ids.Spawn Bird" "Ids.Delete Bird:1" "Ids.Delete Bird:2"
	"Ids.Why Bird:1" "Ids.Why Bird:2")
string(REGEX MATCHALL "\"where\"" Remembered "${Output}")
expect_match("${Remembered}" "^\"where\"$")

# A mistyped name warns. Sections of others do not.
file(WRITE "${Scratch}/Typos.ini" [[
[Idable.Content]
+Pakages=Marsh
Tables=(Name=Species,File=Game/Birds.csv,Colums=())
[Idable.Cor]
[MyGame]
Lives=3
]])
run(0 ${Host} --config Typos.ini)
expect_match("${Errors}" "Typos.ini:2: [^\n]*'Pakages'. Did you mean Packages")
expect_match("${Errors}" "Typos.ini:3: [^\n]*'Colums'. Did you mean Columns")
expect_match("${Errors}" "Typos.ini:3: This drops all the earlier Tables")
expect_match("${Errors}" "Typos.ini:4: [^\n]*'Idable.Cor'. Did you mean Idable.Core")
if(Errors MATCHES "MyGame|Lives")
	message(FATAL_ERROR "Another's section was warned of:\n${Errors}")
endif()

# One run names every bad value.
file(WRITE "${Scratch}/Bad.ini" [[
[Idable.Core]
RememberedDeletions=many
[Idable.Content]
+Tables=(Name=Species)
+Tables=(Name=Species,File=A.csv,File=B.csv)
+Tables=(Name=,File=A.csv)
+Packages=Salt Marsh
]])
run(1 ${Host} --config Bad.ini)
expect_match("${Errors}" "Bad.ini:2: Expected a whole number")
expect_match("${Errors}" "error: Bad.ini:4: The field File is missing")
expect_match("${Errors}" "Bad.ini:5: The field File is given twice")
expect_match("${Errors}" "Bad.ini:6: A name is empty")
expect_match("${Errors}" "Bad.ini:7: 'Salt Marsh' cannot name a package")
