set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# "Optimised" keeps assertions, so that the build people use is the one that the tests ran.
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Optimised CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_OPTIMISED "-O2")

add_compile_options(
    -Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Woverloaded-virtual
    $<$<BOOL:${PLAYBENCH_WARNINGS_AS_ERRORS}>:-Werror>
    # A fused multiply-add rounds once instead of twice, and only some CPUs have one.
    -ffp-contract=off
    # These change no result. They let loops with sqrt and division vectorise.
    -fno-math-errno -fno-trapping-math)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 reports these inside std::string and std::optional when it optimises.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

find_program(PLAYBENCH_CCACHE ccache)
if(PLAYBENCH_CCACHE)
    # The sloppiness is what ccache needs to work with precompiled headers.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros "${PLAYBENCH_CCACHE}")
endif()

find_program(PLAYBENCH_MOLD mold)
if(PLAYBENCH_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

# Most of a file's time goes into headers and templates that its neighbours need too, so each folder
# compiles as one unit. File-local names must therefore differ within a folder.
set(CMAKE_UNITY_BUILD ON)

# Sets `variable` to the C++ files in and below the given folders, so a new file needs no list entry.
function(playbench_sources variable)
    set(patterns)
    foreach(folder IN LISTS ARGN)
        list(APPEND patterns "${folder}/*.cpp" "${folder}/*.h")
    endforeach()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    set(${variable} ${sources} PARENT_SCOPE)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        string(MAKE_C_IDENTIFIER "${folder}" group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endforeach()
endfunction()

# Makes those groups count, for every target in and below a folder.
function(playbench_compile_by_folder folder)
    get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    set_property(TARGET ${targets} PROPERTY UNITY_BUILD_MODE GROUP)
    get_directory_property(folders DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(inner IN LISTS folders)
        playbench_compile_by_folder("${inner}")
    endforeach()
endfunction()
