playbench_sources(sources app base features shell widgets)

# Compiles a folder and its subfolders as one unit. A later call takes a subfolder out again.
function(playbench_ui_unit folder)
    file(GLOB_RECURSE files "${folder}/*.cpp")
    string(MAKE_C_IDENTIFIER "editor/ui/${folder}" group)
    set_source_files_properties(${files} PROPERTIES UNITY_GROUP "${group}")
endfunction()

# A unit spends several seconds on the same templates of Qt and JSON however small it is, so small
# folders share one. File-local names must differ within a unit.
foreach(folder IN ITEMS
        base widgets widgets/dialogs
        features/editors features/editors/levels features/editors/table features/importing
        features/panels features/panels/balance features/panels/playtest)
    playbench_ui_unit(${folder})
endforeach()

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
# The generated registration includes each model's header by its bare name. Only that file gets the
# folders, so that a new visual editor does not change how the others are compiled.
list(TRANSFORM qml REPLACE "/[^/]*$" "" OUTPUT_VARIABLE qml_folders)
list(REMOVE_DUPLICATES qml_folders)
list(TRANSFORM qml_folders PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
set_property(SOURCE "${CMAKE_CURRENT_BINARY_DIR}/playbench_ui_qmltyperegistrations.cpp"
             APPEND PROPERTY INCLUDE_DIRECTORIES ${qml_folders})

add_executable(playbench-editor app/main.cpp)
target_link_libraries(playbench-editor PRIVATE playbench_ui)
target_precompile_headers(playbench-editor REUSE_FROM playbench_ui)
