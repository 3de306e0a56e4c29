# Installs what find_package(Idable) reads.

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
