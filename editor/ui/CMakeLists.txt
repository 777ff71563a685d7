playbench_sources(sources .)
add_library(playbench_ui STATIC ${sources})
set_target_properties(playbench_ui PROPERTIES AUTOMOC ON)
target_link_libraries(playbench_ui PUBLIC playbench_editor_core playbench_game Qt6::Widgets Qt6::Svg)
target_precompile_headers(playbench_ui PRIVATE
    <QAbstractItemView> <QAction> <QBoxLayout> <QDockWidget> <QLabel> <QLineEdit> <QPainter>
    <QRegularExpression> <QToolButton> <QUndoStack> <filesystem> <nlohmann/json.hpp> <set>)

file(GLOB icons "${PLAYBENCH_ICON_FOLDER}/*.svg")
qt_add_resources(playbench_ui icons PREFIX /icons BASE "${PLAYBENCH_ICON_FOLDER}" FILES ${icons})
qt_add_resources(playbench_ui look PREFIX / FILES look/style.qss look/down.svg look/up.svg)

add_executable(playbench-editor main.cpp)
target_link_libraries(playbench-editor PRIVATE playbench_ui)
target_precompile_headers(playbench-editor REUSE_FROM playbench_ui)
install(TARGETS playbench-editor)

# The qmllint on Debian's PATH is only a launcher for Qt 5's.
file(GLOB_RECURSE qml CONFIGURE_DEPENDS *.qml)
add_custom_target(lint_qml)
if(qml)
    find_package(Qt6 REQUIRED COMPONENTS Qml)
    add_custom_command(TARGET lint_qml POST_BUILD COMMAND Qt6::qmllint ${qml})
endif()
