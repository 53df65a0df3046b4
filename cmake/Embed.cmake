# thaw_embed(GROUP ROOT FILES...) compiles the files into the executable as thaw::embedded::GROUP().
function(thaw_embed group root)
  set(output ${PROJECT_BINARY_DIR}/embedded/${group}.cpp)
  list(TRANSFORM ARGN PREPEND ${root}/ OUTPUT_VARIABLE inputs)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DGROUP=${group} -DROOT=${root} "-DFILES=${ARGN}" -DOUTPUT=${output}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${inputs} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding ${group}" VERBATIM)
  set(THAW_EMBEDDED_SOURCES ${THAW_EMBEDDED_SOURCES} ${output} PARENT_SCOPE)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  set(index 0)
  foreach(name IN LISTS FILES)
    file(READ ${ROOT}/${name} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "static const unsigned char kFile${index}[] = {${bytes}0};\n")
    string(APPEND rows "{\"${name}\", {reinterpret_cast<const char*>(kFile${index}), sizeof kFile${index} - 1}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE ${OUTPUT} "#include \"base/embedded.hpp\"\n${arrays}"
       "std::span<const thaw::embedded::File> thaw::embedded::${GROUP}() {\n"
       "static const File kFiles[] = {${rows}};\nreturn kFiles;\n}\n")
endif()
