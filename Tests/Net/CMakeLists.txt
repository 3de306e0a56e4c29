target_link_libraries(IdableNetTests PRIVATE Idable::Content Idable::Save)
