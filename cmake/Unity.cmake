# With CMAKE_UNITY_BUILD, thaw_unite_by_folder(TARGET ROOT) compiles each folder of sources under ROOT as one unit, so that
# the libraries' headers are read once for each folder. Names in a folder's anonymous namespaces must then differ.
function(thaw_unite_by_folder target root)
  if(NOT CMAKE_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP
                        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  # GCC takes each included file for a header, where a member's type should not be in an anonymous namespace.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH name ${root} ${source})
    if(name MATCHES "^((effects|editor|render|world)/[a-z]+|[a-z]+)/")
      string(REPLACE / _ group ${CMAKE_MATCH_1})
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
