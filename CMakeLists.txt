cmake_minimum_required(VERSION 3.25)
project(Thaw VERSION 0.2.0 LANGUAGES C CXX)

option(THAW_TESTS "Build the tests and the examples" ON)
option(THAW_WERROR "Treat warnings in src/ as errors" OFF)
option(THAW_SANITISE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

include(cmake/Systems.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Hlsl.cmake)
include(cmake/Unity.cmake)

if(THAW_SANITISE)
  # The checks on every use of a pointer nearly double the build's time, and AddressSanitizer finds most of what they would.
  set(sanitisers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                 -fno-sanitize=null,alignment,vptr,pointer-overflow,object-size,nonnull-attribute)
  add_compile_options(${sanitisers} -Og -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitisers})
endif()

file(GLOB_RECURSE shader_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} shaders/*)
file(GLOB_RECURSE asset_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} assets/*)
cmake_path(GET THAW_FONT PARENT_PATH font_folder)
cmake_path(GET THAW_FONT FILENAME font_file)
cmake_path(GET THAW_CODE_FONT PARENT_PATH code_font_folder)
cmake_path(GET THAW_CODE_FONT FILENAME code_font_file)

# thaw_library(NAME FOLDER [LIBRARIES...]) makes thaw_NAME from src/FOLDER. It can use only the libraries given.
function(thaw_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${folder}/*.cpp)
  add_library(thaw_${name} STATIC)
  thaw_add_sources(thaw_${name} ${sources})
  target_link_libraries(thaw_${name} PUBLIC ${ARGN})
  thaw_unite_by_folder(thaw_${name} ${PROJECT_SOURCE_DIR}/src)
  thaw_warn(thaw_${name})
endfunction()

function(thaw_warn target)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${THAW_WERROR})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                                             -Wno-sign-conversion -Wno-missing-field-initializers)
  endif()
endfunction()

thaw_library(base base glm::glm fmt::fmt Threads::Threads)
# C++ includes the constants that it shares with GLSL from shaders/.
target_include_directories(thaw_base PUBLIC src shaders)
target_compile_definitions(thaw_base PUBLIC GLM_FORCE_DEPTH_ZERO_TO_ONE GLFW_INCLUDE_NONE)
thaw_library(gl gl thaw_base thaw_glad ${CMAKE_DL_LIBS})
thaw_embed(thaw_gl shaders ${PROJECT_SOURCE_DIR} ${shader_files})
thaw_library(params params thaw_gl nlohmann_json::nlohmann_json)

set(effects snow toon water)
foreach(effect IN LISTS effects)
  thaw_library(${effect} effects/${effect} thaw_gl thaw_params thaw_base)
endforeach()

# Without the first two, GCC turns no loop that compares floats or takes roots into SIMD code. The third keeps the results
# the same on every processor.
foreach(effect snow water)
  target_compile_options(thaw_${effect} PRIVATE
                         $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-trapping-math -fno-math-errno -ffp-contract=off>)
endforeach()
target_link_libraries(thaw_toon PRIVATE meshoptimizer::meshoptimizer)

# No other library sees Bullet's headers.
thaw_library(physics world/physics thaw_base)
target_link_libraries(thaw_physics PRIVATE thaw_bullet)

# All else: the files, the world, the renderer, the engine, the editor and the commands.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/(base|gl|params|effects/[a-z/]+|world/physics)/[^/]+$")
add_library(thaw_core STATIC)
thaw_add_sources(thaw_core ${sources})
target_link_libraries(thaw_core PUBLIC thaw_snow thaw_toon thaw_water thaw_physics thaw_dependencies)
thaw_unite_by_folder(thaw_core ${PROJECT_SOURCE_DIR}/src)
thaw_warn(thaw_core)
thaw_embed(thaw_core assets ${PROJECT_SOURCE_DIR} ${asset_files})
thaw_embed(thaw_core fonts ${font_folder} ${font_file})
thaw_embed(thaw_core codeFonts ${code_font_folder} ${code_font_file})
include(cmake/Chinese.cmake)
thaw_embed_hlsl(thaw_core)
if(THAW_SANITISE)
  target_sources(thaw_core INTERFACE cmake/keep_drivers.c)
endif()

add_executable(thaw WIN32 src/main.cpp)
set_target_properties(thaw PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(thaw PRIVATE THAW_VERSION="${PROJECT_VERSION}")
target_link_libraries(thaw PRIVATE thaw_core)
thaw_warn(thaw)
if(WIN32)
  target_link_libraries(thaw_core PUBLIC imm32)
  target_link_libraries(thaw PRIVATE thaw_resources)
  add_dependencies(thaw thaw_console)
endif()

include(cmake/Package.cmake)

if(THAW_TESTS)
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
