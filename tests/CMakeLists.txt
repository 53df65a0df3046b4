find_package(Catch2 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(thaw_tests ${test_sources})
target_include_directories(thaw_tests PRIVATE .)
target_compile_definitions(thaw_tests PRIVATE THAW_EXECUTABLE="$<TARGET_FILE:thaw>" THAW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(thaw_tests PRIVATE thaw_core Catch2::Catch2)
set_target_properties(thaw_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
thaw_unite_by_folder(thaw_tests ${CMAKE_CURRENT_SOURCE_DIR})
thaw_embed_source_texts(thaw_tests)
# Catch2 2 compiles its own code into main.cpp, which must therefore be the first to include it.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(LINUX)
  # The window tests drop files through Xlib, whose macros must not reach the other tests.
  find_package(X11 REQUIRED)
  target_link_libraries(thaw_tests PRIVATE X11::X11)
  set_source_files_properties(window/drop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
add_dependencies(thaw_tests thaw thaw_examples)
if(NOT MSVC)
  # The tests spend their time in the driver; optimising them only slows the build.
  target_compile_options(thaw_tests PRIVATE -O0)
endif()
