set(generated "${PROJECT_BINARY_DIR}/generated/runtime/content")
add_custom_command(
    OUTPUT "${generated}/definitions.h" "${generated}/definitions.cpp"
           "${generated}/definition_fields.h" "${generated}/definition_traits.h"
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/content/generate_definitions.py"
            "${generated}" ${PLAYBENCH_SCHEMAS}
    DEPENDS content/generate_definitions.py ${PLAYBENCH_SCHEMAS}
    COMMENT "Generating definitions from the schemas")

# The installed headers say "playbench/result.h", which is base/result.h.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/generated/playbench")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/base/result.h"
     "${PROJECT_BINARY_DIR}/generated/playbench/result.h" SYMBOLIC)

playbench_sources(sources base script content bundle)
add_library(playbench_content STATIC ${sources} "${generated}/definitions.cpp")
target_include_directories(playbench_content PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${PROJECT_BINARY_DIR}/generated>")
target_link_libraries(playbench_content
    PUBLIC $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    PRIVATE PkgConfig::PlaybenchZip PkgConfig::PlaybenchStb OpenSSL::Crypto ZLIB::ZLIB)

playbench_sources(sources sim replay bots forecast save)
add_library(playbench_sim STATIC ${sources})
target_link_libraries(playbench_sim PUBLIC playbench_content)
target_compile_definitions(playbench_sim PUBLIC PLAYBENCH_VERSION="${PROJECT_VERSION}")
# Honours `#pragma omp simd` without threads or OpenMP's library.
target_compile_options(playbench_sim PRIVATE -fopenmp-simd $<$<CONFIG:Optimised>:-O3>)

# What games link: Playbench::bundle and Playbench::simulation.
add_library(playbench_bundle STATIC library/bundle.cpp library/script.cpp)
target_include_directories(playbench_bundle PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/library>" $<INSTALL_INTERFACE:include>)
target_link_libraries(playbench_bundle PRIVATE playbench_content)
target_compile_features(playbench_bundle INTERFACE cxx_std_20)
add_library(playbench_simulation STATIC library/simulation.cpp)
target_link_libraries(playbench_simulation PUBLIC playbench_bundle PRIVATE playbench_sim)

if(PLAYBENCH_GUI)
    playbench_sources(sources player)
    add_library(playbench_game STATIC ${sources})
    target_link_libraries(playbench_game PUBLIC playbench_sim PRIVATE PkgConfig::Sdl)
    target_compile_definitions(playbench_game PRIVATE PLAYBENCH_FONT_FOLDER="${PLAYBENCH_FONT_FOLDER}")

    add_executable(playbench-player player/main.cpp)
    target_link_libraries(playbench-player PRIVATE playbench_game CLI11::CLI11)
endif()
