cmake_minimum_required(VERSION 3.25)
project(Thaw VERSION 0.1.0 LANGUAGES C CXX)

option(THAW_TESTS "Build the tests" ON)
option(THAW_WERROR "Treat warnings in src/ as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)

file(GLOB_RECURSE shader_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} shaders/*)
file(GLOB_RECURSE asset_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} assets/*)
cmake_path(GET THAW_FONT PARENT_PATH font_folder)
cmake_path(GET THAW_FONT FILENAME font_file)
thaw_embed(shaders ${PROJECT_SOURCE_DIR} ${shader_files})
thaw_embed(assets ${PROJECT_SOURCE_DIR} ${asset_files})
thaw_embed(fonts ${font_folder} ${font_file})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*/*.cpp)
add_library(thaw_core STATIC ${sources} ${THAW_EMBEDDED_SOURCES})
target_include_directories(thaw_core PUBLIC src)
target_compile_definitions(thaw_core PUBLIC GLM_FORCE_DEPTH_ZERO_TO_ONE GLFW_INCLUDE_NONE)
target_link_libraries(thaw_core PUBLIC thaw_dependencies)

add_executable(thaw src/main.cpp)
target_compile_definitions(thaw PRIVATE THAW_VERSION="${PROJECT_VERSION}")
target_link_libraries(thaw PRIVATE thaw_core)

foreach(target thaw_core thaw)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${THAW_WERROR})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                                             -Wno-sign-conversion -Wno-missing-field-initializers)
  endif()
endforeach()

install(TARGETS thaw)

if(THAW_TESTS)
  add_subdirectory(tests)
endif()
