# Builds the library with Cargo, and gives the targets Tabor::static and Tabor::shared. `cmake --install` installs them
# with the header, a CMake package and a pkg-config file.
cmake_minimum_required(VERSION 3.18)
project(Tabor VERSION 0.1.0 LANGUAGES C)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

find_program(TABOR_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(TABOR_PROFILE release CACHE STRING "Cargo's profile: release or dev")
set(TABOR_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

string(REGEX REPLACE "^dev$" "debug" profile_folder "${TABOR_PROFILE}")
set(tabor_include_dir "${CMAKE_CURRENT_SOURCE_DIR}/include")
set(tabor_library_dir "${TABOR_TARGET_DIR}/${profile_folder}")
include(cmake/TaborTargets.cmake)

add_custom_target(tabor_cargo ALL
    COMMAND "${TABOR_CARGO}" build --locked -p tabor-c --profile "${TABOR_PROFILE}" --target-dir "${TABOR_TARGET_DIR}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS ${tabor_library_files}
    USES_TERMINAL VERBATIM)
add_dependencies(Tabor::static tabor_cargo)
add_dependencies(Tabor::shared tabor_cargo)

# Both kinds of package find the library from their own place, so an installed folder can be moved.
file(RELATIVE_PATH library_to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM tabor_system_libraries PREPEND "-l" OUTPUT_VARIABLE system_flags)
list(JOIN system_flags " " system_flags)
configure_file(cmake/TaborConfig.cmake.in TaborConfig.cmake @ONLY)
configure_file(cmake/tabor.pc.in tabor.pc @ONLY)
write_basic_package_version_file(TaborConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(FILES include/tabor.h TYPE INCLUDE)
install(FILES ${tabor_library_files} TYPE LIB)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/tabor.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES
    cmake/TaborTargets.cmake
    "${CMAKE_CURRENT_BINARY_DIR}/TaborConfig.cmake"
    "${CMAKE_CURRENT_BINARY_DIR}/TaborConfigVersion.cmake"
    DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/Tabor")
