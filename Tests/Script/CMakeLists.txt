target_link_libraries(IdableScriptTests PRIVATE Idable::Save ${LUA_LIBRARIES})
