# Gives Playbench::bundle, which reads bundles and runs the language, and Playbench::simulation.
include(CMakeFindDependencyMacro)
find_dependency(OpenSSL COMPONENTS Crypto)
find_dependency(ZLIB)
find_dependency(PkgConfig)
pkg_check_modules(PlaybenchZip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(PlaybenchStb REQUIRED IMPORTED_TARGET stb)
include("${CMAKE_CURRENT_LIST_DIR}/PlaybenchTargets.cmake")
