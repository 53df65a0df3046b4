# thaw_embed_hlsl(TARGET) translates the effects' GLSL for the Unity package, and compiles the result into the target as
# thaw::embedded::hlsl(). The package's manifest, which has Thaw's version, and the licence go with it.
function(thaw_embed_hlsl target)
  find_program(THAW_PYTHON NAMES python3 python REQUIRED)
  set(output ${PROJECT_BINARY_DIR}/embedded/hlsl.cpp)
  file(GLOB_RECURSE glsl CONFIGURE_DEPENDS shaders/common/*.glsl shaders/effects/*.glsl shaders/unity/*.glsl)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DPYTHON=${THAW_PYTHON} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
            -DROOT=${PROJECT_BINARY_DIR}/hlsl -DGROUP=hlsl -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${glsl} tools/glsl_to_hlsl.py packaging/unity-package.json LICENSE ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Translating GLSL to HLSL" VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  file(REMOVE_RECURSE ${ROOT})
  execute_process(COMMAND ${PYTHON} ${SOURCE}/tools/glsl_to_hlsl.py ${SOURCE}/shaders ${ROOT} COMMAND_ERROR_IS_FATAL ANY)
  configure_file(${SOURCE}/packaging/unity-package.json ${ROOT}/package.json @ONLY)
  file(COPY_FILE ${SOURCE}/LICENSE ${ROOT}/LICENSE.md)
  file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/*)
  file(WRITE ${OUTPUT}.files "${files}")
  include(${CMAKE_CURRENT_LIST_DIR}/Embed.cmake)
endif()
