std = "lua54"
read_globals = { "Ids" }
files["Source/Runtime/Script/Ids.lua"] = { globals = { "Ids" } }
