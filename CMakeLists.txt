cmake_minimum_required(VERSION 3.25)
project(Reins VERSION 0.1.0 DESCRIPTION "A desktop workbench for autonomous LLM agents" LANGUAGES CXX)

option(REINS_TESTS "Build the tests" ON)
option(REINS_PRECOMPILE "Precompile Qt's headers" ON)
option(REINS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(REINS_FUZZ "Build the libFuzzer targets in place of the tests; needs Clang" OFF)

include(GNUInstallDirs)
include(packaging/cmake/Compiler.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Network Widgets Svg)
find_package(QCoro6 REQUIRED COMPONENTS Coro)
find_package(PkgConfig REQUIRED)

include(packaging/cmake/Modules.cmake)

add_subdirectory(resources)
add_subdirectory(app)
add_subdirectory(ui)

include(packaging/cmake/Install.cmake)
include(packaging/cmake/Package.cmake)

if(REINS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
