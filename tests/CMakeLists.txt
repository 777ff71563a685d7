find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)

add_library(playbench_test_support STATIC
    support/adventure.cpp support/levels.cpp support/projects.cpp support/run.cpp support/stories.cpp
    support/workbooks.cpp)
target_link_libraries(playbench_test_support PUBLIC playbench_editor_core)
target_compile_definitions(playbench_test_support PUBLIC PLAYBENCH_SOURCE="${PROJECT_SOURCE_DIR}")

# One program holds many suites, because linking is slow. CTest runs each suite by itself.
function(playbench_test_program name)
    add_executable(${name} ${ARGN} support/main.cpp)
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    # Tests spend their time in the libraries, so optimising them would only slow the build.
    target_compile_options(${name} PRIVATE -O0)
    target_link_libraries(${name} PRIVATE playbench_test_support playbench_game Qt6::Test PkgConfig::Sdl)
    target_precompile_headers(${name} PRIVATE <QTest> <QRegularExpression> <nlohmann/json.hpp>)
    add_dependencies(${name} playbench playbench-player playbench-editor)
    list(FILTER ARGN INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS ARGN)
        cmake_path(GET source STEM suite)
        add_test(NAME ${suite} COMMAND ${name} ${suite})
        set_tests_properties(${suite} PROPERTIES
            TIMEOUT $<IF:$<CONFIG:Sanitized>,3600,600>
            # Qt Test exits with 0 after a skip, which CTest would count as a pass.
            SKIP_REGULAR_EXPRESSION "Totals: [0-9]+ passed, 0 failed, [1-9][0-9]* skipped"
            ENVIRONMENT "QT_QPA_PLATFORM=offscreen;SDL_AUDIODRIVER=dummy;RC_PARAMS=seed=1 max_success=$<IF:$<CONFIG:Sanitized>,10,100>")
    endforeach()
endfunction()

playbench_sources(core runtime editor formats fuzz)
list(FILTER core EXCLUDE REGEX "/tests/editor/ui/")
playbench_test_program(core_tests ${core})
target_link_libraries(core_tests PRIVATE rapidcheck playbench_simulation)

playbench_sources(ui editor/ui)
playbench_test_program(ui_tests ${ui})
target_link_libraries(ui_tests PRIVATE playbench_ui)

# Debian's own Python is the one that has Debian's jsonschema.
add_test(NAME schema_agreement
         COMMAND /usr/bin/python3 "${CMAKE_CURRENT_SOURCE_DIR}/formats/schema_agreement.py"
                 "$<TARGET_FILE:playbench>" "${PROJECT_SOURCE_DIR}")
add_test(NAME layering
         COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/layering.py" "${PROJECT_SOURCE_DIR}")

add_test(NAME documented COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/documented.py")
add_test(NAME content_reference
         COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/docs/generate_reference.py" --check)
add_test(NAME installed
         COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/installed.py" "${PROJECT_BINARY_DIR}")
set_tests_properties(installed PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")

playbench_sources(benchmarks benchmarks)
add_executable(benchmarks ${benchmarks})
target_link_libraries(benchmarks PRIVATE playbench_test_support playbench_ui benchmark::benchmark)

# Only the 'sanitize' preset can link it. It is listed in every build, so that it is linted.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/main.cpp fuzz/targets.cpp)
target_link_libraries(fuzzer PRIVATE playbench_test_support playbench_bundle)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

add_library(qt_thread_order OBJECT EXCLUDE_FROM_ALL builds/qt_thread_order.cpp)
target_link_libraries(qt_thread_order PRIVATE Qt6::Core)
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
    foreach(program IN ITEMS core_tests ui_tests playbench playbench-editor)
        target_link_libraries(${program} PRIVATE qt_thread_order)
    endforeach()
endif()

add_executable(pinned_run builds/pinned_run.cpp)
target_link_libraries(pinned_run PRIVATE playbench_sim)
add_test(NAME pinned_traces
         COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/builds/agree.py" "${PROJECT_BINARY_DIR}" main)

# The sanitizers replace `new` themselves.
if(NOT CMAKE_BUILD_TYPE STREQUAL "Sanitized")
    add_executable(tick_allocations builds/tick_allocations.cpp)
    target_link_libraries(tick_allocations PRIVATE playbench_test_support)
    add_test(NAME tick_allocations COMMAND tick_allocations)
endif()
