# CPack reads this once for each kind of package. A .deb names its libraries, and a .tar.gz carries them.
if(CPACK_GENERATOR STREQUAL "TGZ")
  list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build_folder)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${build_folder} Thaw libraries /)
endif()
