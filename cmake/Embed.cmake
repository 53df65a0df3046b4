# thaw_embed(TARGET GROUP ROOT FILES...) compiles the files into the target as thaw::embedded::GROUP().
function(thaw_embed target group root)
  set(output ${PROJECT_BINARY_DIR}/embedded/${group}.cpp)
  list(TRANSFORM ARGN PREPEND ${root}/ OUTPUT_VARIABLE inputs)
  # The list would not fit in a command on Windows.
  file(CONFIGURE OUTPUT ${output}.files CONTENT "${ARGN}" @ONLY)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DGROUP=${group} -DROOT=${root} -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${inputs} ${output}.files ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding ${group}" VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  set(index 0)
  file(READ ${OUTPUT}.files files)
  string(STRIP "${files}" files)
  foreach(name IN LISTS files)
    file(READ ${ROOT}/${name} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "static const unsigned char kFile${index}[] = {${bytes}0};\n")
    string(APPEND rows "{\"${name}\", {reinterpret_cast<const char*>(kFile${index}), sizeof kFile${index} - 1}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE ${OUTPUT} "#include \"base/embedded.hpp\"\n${arrays}"
       "namespace thaw::embedded {\nstd::span<const File> ${GROUP}() {\n"
       "static const File kFiles[] = {${rows}};\nreturn kFiles;\n}\n}\n")
endif()
