set(generated "${PROJECT_BINARY_DIR}/generated/runtime/content")
add_custom_command(
    OUTPUT "${generated}/definitions.h" "${generated}/definitions.cpp"
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/content/generate_definitions.py"
            "${generated}" ${PLAYBENCH_SCHEMAS}
    DEPENDS content/generate_definitions.py ${PLAYBENCH_SCHEMAS}
    COMMENT "Generating definitions from the schemas")

playbench_sources(sources base script content bundle)
add_library(playbench_content STATIC ${sources} "${generated}/definitions.cpp")
target_include_directories(playbench_content
    PUBLIC "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/generated")
target_link_libraries(playbench_content
    PUBLIC nlohmann_json::nlohmann_json
    PRIVATE PkgConfig::Zip PkgConfig::Stb OpenSSL::Crypto)

playbench_sources(sources sim replay bots forecast save)
add_library(playbench_sim STATIC ${sources})
target_link_libraries(playbench_sim PUBLIC playbench_content)
target_compile_definitions(playbench_sim PUBLIC PLAYBENCH_VERSION="${PROJECT_VERSION}")
# Honours `#pragma omp simd` without threads or OpenMP's library.
target_compile_options(playbench_sim PRIVATE -fopenmp-simd $<$<CONFIG:Optimised>:-O3>)

playbench_sources(sources player)
add_library(playbench_game STATIC ${sources})
target_link_libraries(playbench_game PUBLIC playbench_sim PRIVATE PkgConfig::Sdl)
target_compile_definitions(playbench_game PRIVATE PLAYBENCH_FONT_FOLDER="${PLAYBENCH_FONT_FOLDER}")

add_executable(playbench-player player/main.cpp)
target_link_libraries(playbench-player PRIVATE playbench_game CLI11::CLI11)
install(TARGETS playbench-player)
