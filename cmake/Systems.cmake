# What differs between Windows and the other systems.

# thaw_add_sources(TARGET FILES...) adds the files that are for this system. NAME_windows.cpp and NAME_posix.cpp are the
# two versions of one job.
function(thaw_add_sources target)
  set(files ${ARGN})
  if(WIN32)
    list(FILTER files EXCLUDE REGEX "_posix\\.cpp$")
  else()
    list(FILTER files EXCLUDE REGEX "_windows\\.cpp$")
  endif()
  target_sources(${target} PRIVATE ${files})
  # The macros of <windows.h>, such as `near`, must not reach the other files of a unity build.
  list(FILTER files INCLUDE REGEX "_windows\\.cpp$")
  set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

if(NOT WIN32)
  return()
endif()

enable_language(RC)
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
# Threads get as much stack as on Linux.
set(stack_bytes 8388608)
if(MSVC)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:/utf-8;/bigobj;/Zc:preprocessor>")
  add_link_options(/STACK:${stack_bytes} /MANIFEST:NO /ENTRY:mainCRTStartup)
else()
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
  add_link_options(LINKER:--stack,${stack_bytes})
endif()

configure_file(packaging/windows/thaw.rc.in thaw.rc @ONLY)
add_library(thaw_resources OBJECT ${PROJECT_BINARY_DIR}/thaw.rc)
set_source_files_properties(${PROJECT_BINARY_DIR}/thaw.rc PROPERTIES OBJECT_DEPENDS
  "${PROJECT_SOURCE_DIR}/packaging/windows/thaw.manifest;${PROJECT_SOURCE_DIR}/packaging/windows/thaw.ico")

add_executable(thaw_console packaging/windows/console.c)
set_target_properties(thaw_console PROPERTIES OUTPUT_NAME thaw SUFFIX .com PDB_NAME thaw_console
                      ARCHIVE_OUTPUT_NAME thaw_console)
