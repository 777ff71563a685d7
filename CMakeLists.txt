cmake_minimum_required(VERSION 3.25)
project(Playbench VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Content and level editor for action games")

option(PLAYBENCH_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

option(PLAYBENCH_GUI "Build the editor and the player; without them, no GUI library is needed" ON)

include(CMakeDependentOption)
cmake_dependent_option(BUILD_TESTING "Build the tests and benchmarks" ON PLAYBENCH_GUI OFF)
enable_testing()
include(GNUInstallDirs)
include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)

# Each NAME.schema.json is a built-in content type. The other files hold their shared parts.
file(GLOB PLAYBENCH_SCHEMAS CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/schemas/*.json")

add_subdirectory(runtime)
add_subdirectory(editor)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
playbench_compile_by_folder("${PROJECT_SOURCE_DIR}")
add_subdirectory(packaging)

# The programs look for these in ../share/playbench, in the build tree as when installed.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/playbench")
foreach(folder IN ITEMS sample_content docs)
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}"
         "${PROJECT_BINARY_DIR}/share/playbench/${folder}" SYMBOLIC)
endforeach()
