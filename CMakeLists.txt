cmake_minimum_required(VERSION 3.18)
file(STRINGS include/backtrack/status.h version REGEX "define BKT_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(backtrack VERSION ${version} LANGUAGES C
        DESCRIPTION "Find, list and count the solutions of combinatorial problems")

option(BACKTRACK_TESTS "Build the tests, examples and benchmark programs" OFF)
option(BACKTRACK_WERROR "Treat warnings as errors" OFF)
option(BACKTRACK_MPI "Build backtrack-mpi, if MPI is found" ON)
set(BACKTRACK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(DEPENDENCIES REQUIRED IMPORTED_TARGET gmp libutf8proc jansson libpng libxxhash)
find_library(CSV_LIBRARY csv REQUIRED)
set(BKT_LIBRARIES PkgConfig::DEPENDENCIES ${CSV_LIBRARY} Threads::Threads m)

add_library(backtrack_settings INTERFACE)
target_include_directories(backtrack_settings INTERFACE include src)
target_compile_definitions(backtrack_settings INTERFACE _GNU_SOURCE)
# Without fused multiplies, a method that weighs its choices picks the same on every processor.
target_compile_options(backtrack_settings INTERFACE -Wall -Wextra -ffp-contract=off
                       -fno-semantic-interposition $<$<BOOL:${BACKTRACK_WERROR}>:-Werror>)
target_link_libraries(backtrack_settings INTERFACE ${BKT_LIBRARIES})
if(BACKTRACK_SANITIZE)
  add_compile_options(-fsanitize=${BACKTRACK_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${BACKTRACK_SANITIZE})
endif()

include(cmake/Kernels.cmake)
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
include(cmake/Embed.cmake)
bkt_embed(library_sources bkt_viewer_page src/views/viewer page.html)
bkt_embed(library_sources bkt_viewer_style src/views/viewer style.css)
bkt_embed(library_sources bkt_viewer_script src/views/viewer
          search.js canvas.js state_view.js tree_view.js player.js)
bkt_compile(backtrack_objects library_objects ${library_sources})

add_library(backtrack_static STATIC ${library_objects})
add_library(backtrack_shared SHARED ${library_objects})
target_link_libraries(backtrack_static PUBLIC $<BUILD_INTERFACE:backtrack_settings>)
target_link_libraries(backtrack_shared PRIVATE ${BKT_LIBRARIES})
target_include_directories(backtrack_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(backtrack_static backtrack_shared PROPERTIES OUTPUT_NAME backtrack)
set_target_properties(backtrack_shared PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})

add_subdirectory(cli)
if(SKBUILD)
  add_subdirectory(python)
else()
  include(cmake/Install.cmake)
endif()

if(BACKTRACK_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
