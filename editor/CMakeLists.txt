# Everything but the window. It links no GUI library, so that pipelines need no display.
playbench_sources(sources schema project levels merge dialogue checks export exchange balance
    story testing)
add_library(playbench_editor_core STATIC ${sources})
target_link_libraries(playbench_editor_core PUBLIC playbench_sim Qt6::Core Qt6::Concurrent
    PRIVATE "${PLAYBENCH_CSV_LIBRARY}" "${PLAYBENCH_XLSX_LIBRARY}" PkgConfig::Packing
    PkgConfig::PlaybenchStb PkgConfig::PlaybenchZip)
target_compile_definitions(playbench_editor_core PUBLIC
    QT_NO_KEYWORDS QT_DISABLE_DEPRECATED_BEFORE=0x060400)
target_precompile_headers(playbench_editor_core PRIVATE
    <QRegularExpression> <algorithm> <filesystem> <map> <nlohmann/json.hpp> <set>)
qt_add_resources(playbench_editor_core schemas
    PREFIX /schemas BASE "${PROJECT_SOURCE_DIR}/schemas" FILES ${PLAYBENCH_SCHEMAS})

playbench_sources(sources cli)
add_executable(playbench ${sources} cli/main.cpp)
target_link_libraries(playbench PRIVATE playbench_editor_core CLI11::CLI11)
target_precompile_headers(playbench REUSE_FROM playbench_editor_core)

if(PLAYBENCH_GUI)
    add_subdirectory(ui)
endif()
