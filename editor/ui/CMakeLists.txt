playbench_sources(sources .)
add_library(playbench_ui STATIC ${sources})
set_target_properties(playbench_ui PROPERTIES AUTOMOC ON)
target_link_libraries(playbench_ui PUBLIC
    playbench_editor_core playbench_game Qt6::Widgets Qt6::Svg Qt6::Quick Qt6::QuickWidgets
    PRIVATE PkgConfig::Graphviz)
# Optimising instrumented code is slow, and the window's tests gain little from it.
target_compile_options(playbench_ui PUBLIC $<$<CONFIG:Sanitized>:-O0>)
target_precompile_headers(playbench_ui PRIVATE
    <QAbstractItemView> <QAction> <QBoxLayout> <QDockWidget> <QLabel> <QLineEdit> <QPainter>
    <QRegularExpression> <QToolButton> <QUndoStack> <filesystem> <nlohmann/json.hpp> <set>)

file(GLOB icons "${PLAYBENCH_ICON_FOLDER}/*.svg")
qt_add_resources(playbench_ui icons PREFIX /icons BASE "${PLAYBENCH_ICON_FOLDER}" FILES ${icons})
qt_add_resources(playbench_ui look PREFIX / BASE base
    FILES base/look/style.qss base/look/check.svg base/look/down.svg base/look/up.svg)

qt_add_resources(playbench_ui logo
    PREFIX / BASE "${PROJECT_SOURCE_DIR}/packaging" FILES "${PROJECT_SOURCE_DIR}/packaging/playbench.svg")

# This also makes the target all_qmllint, which checks the QML against the models' types.
file(GLOB_RECURSE qml CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.qml)
qt_add_qml_module(playbench_ui
    URI Playbench VERSION 1.0 RESOURCE_PREFIX / NO_PLUGIN NO_CACHEGEN
    OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/Playbench"
    DEPENDENCIES QtQuick QML_FILES ${qml})
# The generated registration includes each model's header by its bare name.
list(TRANSFORM qml REPLACE "/[^/]*$" "" OUTPUT_VARIABLE qml_folders)
target_include_directories(playbench_ui PRIVATE ${qml_folders})

add_executable(playbench-editor app/main.cpp)
target_link_libraries(playbench-editor PRIVATE playbench_ui)
target_precompile_headers(playbench-editor REUSE_FROM playbench_ui)
