cmake_minimum_required(VERSION 3.25)
project(Playbench VERSION 0.1.0 LANGUAGES CXX)

option(PLAYBENCH_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

include(GNUInstallDirs)
include(CTest)
include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)

# The built-in content types, in the order in which the editor lists them.
set(PLAYBENCH_TYPES
    project modes levels tilesets generators wave_tables enemies elites hazards characters defenders
    npcs weapons upgrades skills items synergies tiers shops evolutions loot_tables status_effects
    dialogues quests stats sounds languages scenarios)
list(TRANSFORM PLAYBENCH_TYPES REPLACE ".+" "${PROJECT_SOURCE_DIR}/schemas/\\0.schema.json"
     OUTPUT_VARIABLE PLAYBENCH_SCHEMAS)
list(APPEND PLAYBENCH_SCHEMAS
    "${PROJECT_SOURCE_DIR}/schemas/parts.json" "${PROJECT_SOURCE_DIR}/schemas/level_parts.json"
    "${PROJECT_SOURCE_DIR}/schemas/mode_parts.json")

add_subdirectory(runtime)
add_subdirectory(editor)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
foreach(folder IN ITEMS runtime editor editor/ui tests)
    if(BUILD_TESTING OR NOT folder STREQUAL tests)
        get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
        set_target_properties(${targets} PROPERTIES UNITY_BUILD_MODE GROUP)
    endif()
endforeach()

# The programs look for the samples in ../share/playbench, in the build tree as when installed.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/playbench")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/sample_content"
     "${PROJECT_BINARY_DIR}/share/playbench/sample_content" SYMBOLIC)
install(DIRECTORY sample_content schemas DESTINATION share/playbench)
