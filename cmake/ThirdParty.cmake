# Runs at install time: other people's libraries and their licences, from the Debian packages that they came in.
cmake_policy(VERSION 3.25)

# The packages whose code or data is inside the executable.
set(compiled_in fonts-dejavu-core fonts-inter fonts-wqy-microhei libcli11-dev libfmt-dev libglm-dev libimgui-dev libtinygltf-dev nlohmann-json3-dev python3-glad)

# Installs a Debian copyright file, and the licences that it only cites.
function(thaw_install_notice documents notice name)
  set(folder ${CMAKE_INSTALL_PREFIX}/${documents}/licences)
  if(NOT EXISTS ${notice})
    message(WARNING "There is no ${notice}. Add that licence before you pass this copy of Thaw on.")
    return()
  endif()
  file(INSTALL ${notice} DESTINATION ${folder} RENAME ${name}.txt)
  file(READ ${notice} text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" cited "${text}")
  foreach(licence IN LISTS cited)
    cmake_path(GET licence FILENAME cited_name)
    file(REAL_PATH ${licence} licence)
    file(INSTALL ${licence} DESTINATION ${folder}/common-licenses RENAME ${cited_name})
  endforeach()
endfunction()

function(thaw_install_licences documents)
  foreach(package IN LISTS ARGN)
    thaw_install_notice(${documents} /usr/share/doc/${package}/copyright ${package})
  endforeach()
endfunction()

# On Windows everything is inside the executable: the libraries whose notices are in `folder`, and the runtimes too.
function(thaw_install_windows_licences folder)
  thaw_install_licences(. ${compiled_in} libstb-dev libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base)
  file(GLOB notices ${folder}/*.txt)
  foreach(notice IN LISTS notices)
    cmake_path(GET notice STEM LAST_ONLY name)
    thaw_install_notice(. ${notice} ${name})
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
