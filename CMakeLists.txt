cmake_minimum_required(VERSION 3.24)
project(Runboard
    VERSION 0.3.0
    DESCRIPTION "Dashboard that explains CI results"
    # AppStream demands an address. The project has none yet, so this one is reserved for examples.
    HOMEPAGE_URL "https://runboard.example"
    LANGUAGES C CXX
)

if(WIN32)
    enable_language(RC)
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_AUTOMOC ON)
# moc needs no library built, and the lint runs it alone.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Network Svg Widgets Charts LinguistTools)
find_package(CURL 7.85 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(tl-expected REQUIRED)
find_package(yaml-cpp REQUIRED)
# Its target has had a namespace since version 0.8.
if(NOT TARGET yaml-cpp::yaml-cpp)
    add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()
find_package(LibArchive REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-16)

include(cmake/BuildOptions.cmake)
include(cmake/Layers.cmake)

add_subdirectory(models)
add_subdirectory(views)
add_subdirectory(app)
add_subdirectory(tests/benchmarks)
add_subdirectory(tests/fuzz)
if(NOT APPLE AND NOT WIN32)
    include(cmake/Packaging.cmake)
endif()

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
