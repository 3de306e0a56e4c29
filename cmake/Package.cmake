# Installs what find_package(Idable) reads and the debuggers' files, and lets cpack archive the installation.

include(CMakePackageConfigHelpers)

set(Destination "${CMAKE_INSTALL_LIBDIR}/cmake/Idable")
write_basic_package_version_file(IdableConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT IdableTargets NAMESPACE Idable:: DESTINATION "${Destination}")
install(FILES Source/Runtime/Script/Ids.lua DESTINATION "${CMAKE_INSTALL_DATADIR}/idable")
install(FILES
	cmake/IdableBake.cmake
	cmake/IdableConfig.cmake
	cmake/IdablePlugin.cmake
	cmake/Plugin.uplugin.in
	"${PROJECT_BINARY_DIR}/IdableConfigVersion.cmake"
	DESTINATION "${Destination}")
install(FILES Debugging/Idable.natvis Debugging/IdableGdb.py DESTINATION "${CMAKE_INSTALL_DATADIR}/idable")

# A parent project's archives are its own to describe.
if(PROJECT_IS_TOP_LEVEL)
	set(CPACK_GENERATOR TGZ ZIP)
	set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/Build[^/]*/")
	set(CPACK_VERBATIM_VARIABLES ON)
	include(CPack)
endif()
