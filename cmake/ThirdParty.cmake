# Runs at install time: other people's libraries and their licences, from the Debian packages that they came in.
cmake_policy(VERSION 3.25)

# The packages whose code or data is inside the executable.
set(compiled_in fonts-dejavu-core fonts-inter fonts-wqy-microhei libcli11-dev libfmt-dev libglm-dev libimgui-dev libtinygltf-dev nlohmann-json3-dev python3-glad)

function(thaw_install_licences documents)
  set(folder ${CMAKE_INSTALL_PREFIX}/${documents}/licences)
  foreach(package IN LISTS ARGN)
    set(notice /usr/share/doc/${package}/copyright)
    if(NOT EXISTS ${notice})
      message(WARNING "There is no ${notice}. Add that licence before you pass this copy of Thaw on.")
      continue()
    endif()
    file(INSTALL ${notice} DESTINATION ${folder} RENAME ${package}.txt)
    file(READ ${notice} text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" cited "${text}")
    foreach(licence IN LISTS cited)
      file(INSTALL ${licence} DESTINATION ${folder}/common-licenses FOLLOW_SYMLINK_CHAIN)
    endforeach()
  endforeach()
endfunction()

# Leaves out the C and C++ runtimes, and all that the machine's own OpenGL driver also loads.
function(thaw_bundle_libraries program documents)
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z)\\.so" "^lib(E?GL|OpenGL|X|xcb|wayland)")
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH ${library} file)
    file(INSTALL ${file} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/thaw RENAME ${name})
    cmake_path(GET file FILENAME file_name)
    execute_process(COMMAND dpkg-query --search */${file_name} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:]+" package "${owner}")
    thaw_install_licences(${documents} ${package})
  endforeach()
endfunction()
