# Every library comes from a package: the system's, vcpkg's, or one that scripts/windows-libraries has built. The
# `thaw_dependencies` target carries them all.
find_package(assimp REQUIRED)
# In double precision, a contact is as exact at the far edge of a map as at its middle. Debian packages both precisions.
find_package(Bullet REQUIRED CONFIGS BulletConfig-float64.cmake BulletConfig.cmake)
find_package(CLI11 REQUIRED)
find_package(draco REQUIRED)
find_package(fmt REQUIRED)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(ZLIB REQUIRED)
if(NOT WIN32)
  find_package(OpenGL OPTIONAL_COMPONENTS EGL)
endif()
if(CMAKE_CROSSCOMPILING)
  # CMake's module does not know what a static libtiff needs.
  find_package(JPEG REQUIRED)
  target_link_libraries(TIFF::TIFF INTERFACE JPEG::JPEG ZLIB::ZLIB)
endif()
find_path(THAW_TINYGLTF_HEADERS tiny_gltf.h REQUIRED)
find_program(THAW_GLAD glad REQUIRED)

# thaw_find_font(VARIABLE FILE SUBFOLDERS...) finds a font on the machine that builds.
function(thaw_find_font variable file)
  find_file(${variable} ${file} REQUIRED NO_CMAKE_FIND_ROOT_PATH PATH_SUFFIXES ${ARGN}
            PATHS /usr/share/fonts "$ENV{LOCALAPPDATA}/Microsoft/Windows/Fonts" "$ENV{WINDIR}/Fonts")
endfunction()

thaw_find_font(THAW_FONT Inter-Medium.otf opentype/inter inter OTF)
thaw_find_font(THAW_CODE_FONT DejaVuSansMono.ttf truetype/dejavu dejavu-sans-mono-fonts dejavu TTF)

# thaw_find_plain(NAME HEADER) makes thaw_NAME for a library that Debian 12 packages without CMake files.
function(thaw_find_plain name header)
  find_path(THAW_${name}_HEADERS ${header} PATH_SUFFIXES ${name} REQUIRED)
  find_library(THAW_${name}_LIBRARY NAMES ${name} lib${name} REQUIRED)
  add_library(thaw_${name} INTERFACE)
  target_include_directories(thaw_${name} SYSTEM INTERFACE ${THAW_${name}_HEADERS})
  target_link_libraries(thaw_${name} INTERFACE ${THAW_${name}_LIBRARY})
endfunction()

# thaw_find(NAME HEADER PACKAGE TARGET) does the same, but takes the library's CMake package where it has one.
function(thaw_find name header package target)
  find_package(${package} CONFIG QUIET)
  if(TARGET ${target})
    add_library(thaw_${name} INTERFACE)
    target_link_libraries(thaw_${name} INTERFACE ${target})
  else()
    thaw_find_plain(${name} ${header})
  endif()
endfunction()

# thaw_compile_headers(NAME FOLDER SOURCE) makes thaw_NAME from a library whose code is in its headers.
function(thaw_compile_headers name folder source)
  file(CONFIGURE OUTPUT header_libraries/${name}.cpp CONTENT "${source}")
  add_library(thaw_${name} STATIC ${PROJECT_BINARY_DIR}/header_libraries/${name}.cpp)
  set_target_properties(thaw_${name} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(thaw_${name} SYSTEM PUBLIC ${folder})
endfunction()

thaw_find_plain(exif libexif/exif-data.h)
thaw_find(imgui imgui.h imgui imgui::imgui)
thaw_find(webp webp/decode.h WebP WebP::webp)

# Debian has stb as a library, which its ImGui needs. Elsewhere it is only headers.
find_library(THAW_stb_LIBRARY stb)
if(THAW_stb_LIBRARY)
  thaw_find_plain(stb stb_image.h)
  target_link_libraries(thaw_imgui INTERFACE thaw_stb)
else()
  find_path(THAW_stb_HEADERS stb_image.h PATH_SUFFIXES stb REQUIRED)
  thaw_compile_headers(stb ${THAW_stb_HEADERS} [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_truetype.h>
]])
endif()

# Bullet's package gives variables, with folders that may be relative to its root.
add_library(thaw_bullet INTERFACE)
cmake_path(ABSOLUTE_PATH BULLET_INCLUDE_DIRS BASE_DIRECTORY "${BULLET_ROOT_DIR}")
cmake_path(ABSOLUTE_PATH BULLET_LIBRARY_DIRS BASE_DIRECTORY "${BULLET_ROOT_DIR}")
target_include_directories(thaw_bullet SYSTEM INTERFACE ${BULLET_INCLUDE_DIRS})
target_link_directories(thaw_bullet INTERFACE ${BULLET_LIBRARY_DIRS})
target_compile_definitions(thaw_bullet INTERFACE BT_USE_DOUBLE_PRECISION)
foreach(part BulletDynamics BulletCollision LinearMath)
  set(names ${BULLET_LIBRARIES})
  list(FILTER names INCLUDE REGEX ^${part})
  target_link_libraries(thaw_bullet INTERFACE ${names})
endforeach()

# Without --reproducible, glad downloads the specification.
set(glad_folder ${PROJECT_BINARY_DIR}/glad)
if(NOT EXISTS ${glad_folder}/src/gl.c)
  execute_process(COMMAND ${THAW_GLAD} --quiet --reproducible --api gl:core=4.5 --extensions= --out-path ${glad_folder} c
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
add_library(thaw_glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(thaw_glad SYSTEM PUBLIC ${glad_folder}/include)

# The packaged tinygltf library is built without Draco, so its header is compiled here. Thaw decodes the images itself.
thaw_compile_headers(tinygltf ${THAW_TINYGLTF_HEADERS} "#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n")
# Draco's library exports a tinygltf of its own, so this one gets another namespace.
target_compile_definitions(thaw_tinygltf PUBLIC tinygltf=thaw_tinygltf
  TINYGLTF_ENABLE_DRACO TINYGLTF_NO_EXTERNAL_IMAGE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
target_link_libraries(thaw_tinygltf PUBLIC draco::draco nlohmann_json::nlohmann_json)

add_library(thaw_dependencies INTERFACE)
target_link_libraries(thaw_dependencies INTERFACE
  thaw_glad assimp::assimp CLI11::CLI11 fmt::fmt glm::glm nlohmann_json::nlohmann_json PNG::PNG ZLIB::ZLIB
  thaw_tinygltf thaw_exif TIFF::TIFF thaw_webp
  meshoptimizer::meshoptimizer thaw_imgui thaw_stb glfw OpenEXR::OpenEXR Threads::Threads ${CMAKE_DL_LIBS})
if(OpenGL_EGL_FOUND)
  target_include_directories(thaw_dependencies INTERFACE ${OPENGL_EGL_INCLUDE_DIRS})
  target_link_libraries(thaw_dependencies INTERFACE ${OPENGL_egl_LIBRARY})
  target_compile_definitions(thaw_dependencies INTERFACE THAW_HAS_EGL)
endif()
