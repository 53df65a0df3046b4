# Each example links one effect and GLFW, and nothing else. None is installed.
file(GLOB example_shaders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} shaders/*)
add_library(example_window STATIC window.cpp)
target_link_libraries(example_window PUBLIC thaw_gl glfw)
set_target_properties(example_window PROPERTIES UNITY_BUILD OFF)
thaw_embed(example_window exampleShaders ${PROJECT_SOURCE_DIR} ${example_shaders})
thaw_warn(example_window)

add_custom_target(thaw_examples)
foreach(effect IN LISTS effects)
  if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${effect}.cpp) # TRANSITION
    continue()
  endif()
  add_executable(example_${effect} ${effect}.cpp)
  target_link_libraries(example_${effect} PRIVATE thaw_${effect} example_window)
  set_target_properties(example_${effect} PROPERTIES OUTPUT_NAME ${effect} UNITY_BUILD OFF)
  thaw_warn(example_${effect})
  add_dependencies(thaw_examples example_${effect})
endforeach()
