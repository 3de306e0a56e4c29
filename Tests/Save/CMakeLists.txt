target_compile_definitions(IdableSaveTests PRIVATE IDABLE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/Fixtures")
