cmake_minimum_required(VERSION 4.4)
project(carom VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Classroom demonstrations of hit-testing, walls, trails and bounces")

if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16) OR
   (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22))
  message(FATAL_ERROR "Carom requires GCC 16 or later, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} "
                      "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler, and delete ${CMAKE_BINARY_DIR}.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(BUILD_TESTING "Build the tests" ON)
option(CAROM_BENCH "Build the benchmarks, which need Chipmunk" OFF)
option(CAROM_WERROR "Treat warnings as errors" OFF)
option(CAROM_ASSERTIONS "Check the engine's invariants in an optimized build too" OFF)
option(CAROM_UNITY "Compile each layer as one file, which is quicker from scratch" OFF)
set(CAROM_SANITIZE "" CACHE STRING "The value of -fsanitize, such as address,undefined or thread")

# Fused multiply-add would make the same file run differently on different processors.
if(MSVC)
  add_compile_options(/W4 /utf-8 /fp:precise $<$<BOOL:${CAROM_WERROR}>:/WX>)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off
                      -fno-math-errno $<$<BOOL:${CAROM_WERROR}>:-Werror>)
endif()
if(CAROM_SANITIZE)
  add_compile_options(-fsanitize=${CAROM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${CAROM_SANITIZE})
endif()
if(CAROM_ASSERTIONS OR CAROM_SANITIZE OR CMAKE_BUILD_TYPE STREQUAL "Debug")
  add_compile_definitions(CAROM_ASSERTIONS _GLIBCXX_ASSERTIONS)
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Svg)
find_package(Threads REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)
add_compile_definitions(QT_NO_KEYWORDS)

find_path(CGIF_INCLUDE_DIR cgif.h REQUIRED)
find_library(CGIF_LIBRARY cgif REQUIRED)
add_library(cgif UNKNOWN IMPORTED)
set_target_properties(cgif PROPERTIES IMPORTED_LOCATION ${CGIF_LIBRARY}
                                      INTERFACE_INCLUDE_DIRECTORIES ${CGIF_INCLUDE_DIR})

set(CAROM_RUNTIME_DIRECTORY ${PROJECT_BINARY_DIR}/runtime)
file(MAKE_DIRECTORY ${CAROM_RUNTIME_DIRECTORY})

include(core/precompile.cmake)
include(core/layer.cmake)
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(resources)
add_subdirectory(app)
add_subdirectory(resources/packaging)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
