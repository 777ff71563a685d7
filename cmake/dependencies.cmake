find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_package(PkgConfig REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(CLI11 REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Widgets Svg Qml Quick QuickWidgets)
# Debian's CMake package for libzip needs its command-line tools; pkg-config does not.
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(Sdl REQUIRED IMPORTED_TARGET sdl2 SDL2_image SDL2_mixer SDL2_ttf)
pkg_check_modules(Stb REQUIRED IMPORTED_TARGET stb)
find_library(PLAYBENCH_CSV_LIBRARY csv REQUIRED)

find_path(PLAYBENCH_FONT_FOLDER Inter-SemiBold.otf PATHS /usr/share/fonts/opentype/inter REQUIRED)
find_path(PLAYBENCH_ICON_FOLDER play-fill.svg PATHS /usr/share/bootstrap-icons/svg REQUIRED)
