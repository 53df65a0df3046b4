# Every library comes from a system package. The `thaw_dependencies` target carries them all.
find_package(assimp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(OpenGL OPTIONAL_COMPONENTS EGL)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
# In double precision, a contact is as exact at the far edge of a map as at its middle.
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(image_codecs REQUIRED IMPORTED_TARGET libexif libtiff-4>=4.5 libwebp)
find_path(THAW_TINYGLTF_HEADERS tiny_gltf.h REQUIRED)
# Debian describes ImGui to pkg-config only, and conda-forge to CMake only.
find_path(THAW_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
find_library(THAW_IMGUI imgui REQUIRED)
find_program(THAW_GLAD glad REQUIRED)
find_file(THAW_FONT Inter-Medium.otf PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter inter OTF REQUIRED)
find_file(THAW_CODE_FONT DejaVuSansMono.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu-sans-mono-fonts dejavu TTF
          REQUIRED)

# Without --reproducible, glad downloads the specification.
set(glad_folder ${PROJECT_BINARY_DIR}/glad)
if(NOT EXISTS ${glad_folder}/src/gl.c)
  execute_process(COMMAND ${THAW_GLAD} --quiet --reproducible --api gl:core=4.5 --extensions= --out-path ${glad_folder} c
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
add_library(thaw_glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(thaw_glad SYSTEM PUBLIC ${glad_folder}/include)

# The packaged tinygltf library is built without Draco, so its header is compiled here. Thaw decodes the images itself.
file(CONFIGURE OUTPUT tiny_gltf.cpp CONTENT "#define TINYGLTF_IMPLEMENTATION\n#include <tiny_gltf.h>\n")
add_library(thaw_tinygltf STATIC ${PROJECT_BINARY_DIR}/tiny_gltf.cpp)
set_target_properties(thaw_tinygltf PROPERTIES UNITY_BUILD OFF)
target_include_directories(thaw_tinygltf SYSTEM PUBLIC ${THAW_TINYGLTF_HEADERS})
# Draco's library exports a tinygltf of its own, so this one gets another namespace.
target_compile_definitions(thaw_tinygltf PUBLIC tinygltf=thaw_tinygltf
  TINYGLTF_ENABLE_DRACO TINYGLTF_NO_EXTERNAL_IMAGE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
target_link_libraries(thaw_tinygltf PUBLIC PkgConfig::draco nlohmann_json::nlohmann_json)

add_library(thaw_imgui INTERFACE)
target_include_directories(thaw_imgui SYSTEM INTERFACE ${THAW_IMGUI_HEADERS})
target_link_libraries(thaw_imgui INTERFACE ${THAW_IMGUI} PkgConfig::stb)

add_library(thaw_dependencies INTERFACE)
target_link_libraries(thaw_dependencies INTERFACE
  thaw_glad assimp::assimp CLI11::CLI11 fmt::fmt glm::glm nlohmann_json::nlohmann_json PNG::PNG ZLIB::ZLIB
  thaw_tinygltf PkgConfig::image_codecs
  meshoptimizer::meshoptimizer thaw_imgui PkgConfig::stb glfw OpenEXR::OpenEXR Threads::Threads ${CMAKE_DL_LIBS})
if(OpenGL_EGL_FOUND)
  target_include_directories(thaw_dependencies INTERFACE ${OPENGL_EGL_INCLUDE_DIRS})
  target_link_libraries(thaw_dependencies INTERFACE ${OPENGL_egl_LIBRARY})
  target_compile_definitions(thaw_dependencies INTERFACE THAW_HAS_EGL)
endif()
