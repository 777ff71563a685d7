# Three components, which are three Debian packages: cli, gui and dev.
include(CMakePackageConfigHelpers)

set(programs playbench)
install(TARGETS playbench COMPONENT cli)
install(DIRECTORY ../sample_content ../schemas DESTINATION share/playbench COMPONENT cli)
install(DIRECTORY ../docs DESTINATION share/playbench COMPONENT cli PATTERN *.py EXCLUDE)
install(FILES ../README.md ../LICENSE DESTINATION share/playbench COMPONENT cli)

if(PLAYBENCH_GUI)
    list(APPEND programs playbench-editor playbench-player)
    install(TARGETS playbench-editor playbench-player COMPONENT gui)
    install(FILES playbench-editor.desktop DESTINATION share/applications COMPONENT gui)
    install(FILES playbench.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT gui)
    install(FILES playbench.xml DESTINATION share/mime/packages COMPONENT gui)
endif()

foreach(program IN LISTS programs)
    add_custom_command(OUTPUT ${program}.1.gz ${program}.bash
        COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/from_help.py" $<TARGET_FILE:${program}>
        DEPENDS ${program} from_help.py
        COMMENT "Writing the manual page and completion of ${program}")
    add_custom_target(${program}-manual ALL DEPENDS ${program}.1.gz)
    string(REGEX REPLACE "^playbench-.*" gui component ${program})
    string(REPLACE playbench cli component ${component})
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${program}.1.gz"
            DESTINATION share/man/man1 COMPONENT ${component})
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${program}.bash" RENAME ${program}
            DESTINATION share/bash-completion/completions COMPONENT ${component})
endforeach()

set_target_properties(playbench_bundle PROPERTIES EXPORT_NAME bundle)
set_target_properties(playbench_simulation PROPERTIES EXPORT_NAME simulation)
install(TARGETS playbench_bundle playbench_simulation playbench_content playbench_sim
        EXPORT PlaybenchTargets COMPONENT dev)
install(DIRECTORY ../runtime/library/playbench TYPE INCLUDE COMPONENT dev)
install(FILES ../runtime/base/result.h DESTINATION include/playbench COMPONENT dev)
install(DIRECTORY ../examples DESTINATION share/playbench COMPONENT dev)
write_basic_package_version_file(PlaybenchConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Playbench")
install(EXPORT PlaybenchTargets NAMESPACE Playbench:: DESTINATION ${package_folder} COMPONENT dev)
install(FILES PlaybenchConfig.cmake "${CMAKE_CURRENT_BINARY_DIR}/PlaybenchConfigVersion.cmake"
        DESTINATION ${package_folder} COMPONENT dev)

set(PLAYBENCH_MAINTAINER "The Playbench authors" CACHE STRING "The packages' Maintainer field")
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "${PLAYBENCH_MAINTAINER}")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_CLI_PACKAGE_NAME playbench-cli)
set(CPACK_DEBIAN_CLI_DESCRIPTION "The command line, the samples and the manual. It needs no display.")
set(CPACK_DEBIAN_CLI_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_GUI_PACKAGE_NAME playbench)
set(CPACK_DEBIAN_GUI_DESCRIPTION "The editor, with the game running inside it, and the player.")
# What is loaded at run time, which dpkg-shlibdeps cannot see.
string(JOIN ", " CPACK_DEBIAN_GUI_PACKAGE_DEPENDS
    "playbench-cli (= ${PROJECT_VERSION})" fonts-inter libdecor-0-plugin-1-cairo
    qt6-qpa-plugins qt6-wayland qml6-module-qtqml
    qml6-module-qtqml-models qml6-module-qtqml-workerscript qml6-module-qtquick
    qml6-module-qtquick-shapes qml6-module-qtquick-window)
set(CPACK_DEBIAN_DEV_PACKAGE_NAME libplaybench-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_DESCRIPTION "The bundle reader, the language and the simulation, for C++ games.")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS "libssl-dev, libstb-dev, libzip-dev, pkg-config, zlib1g-dev")

file(READ ../LICENSE own)
file(READ ../docs/licences.md others)
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/copyright" "${own}\n${others}")
foreach(component IN ITEMS cli dev gui)
    if(PLAYBENCH_GUI OR NOT component STREQUAL gui)
        string(TOUPPER ${component} name)
        install(FILES "${CMAKE_CURRENT_BINARY_DIR}/copyright" COMPONENT ${component}
                DESTINATION share/doc/${CPACK_DEBIAN_${name}_PACKAGE_NAME})
    endif()
endforeach()
include(CPack)
