# What `cmake --install` and CPack lay out. The component `libraries` goes only into the .tar.gz.
include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(CPACK_PACKAGE_NAME thaw)
set(CPACK_STRIP_FILES ON)
set(use_script "include([[${PROJECT_SOURCE_DIR}/cmake/ThirdParty.cmake]])")

if(WIN32)
  set(documents .)
  install(TARGETS thaw thaw_console RUNTIME DESTINATION .)
else()
  set(documents ${CMAKE_INSTALL_DATADIR}/doc/thaw)
  install(TARGETS thaw)
endif()
install(FILES README.md CHANGELOG.md LICENSE NOTICES.md DESTINATION ${documents})
install(DIRECTORY docs DESTINATION ${documents})
if(WIN32 AND CMAKE_CROSSCOMPILING)
  # scripts/windows-libraries leaves the notices of what it builds beside the libraries.
  find_path(THAW_LIBRARY_NOTICES assimp.txt PATHS /licences REQUIRED)
  install(CODE "${use_script}\nthaw_install_windows_licences([[${THAW_LIBRARY_NOTICES}]])")
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_FILE_NAME thaw-${PROJECT_VERSION}-windows-${CMAKE_SYSTEM_PROCESSOR})
  include(CPack)
endif()
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

install(FILES LICENSE DESTINATION ${documents} RENAME copyright)
install(FILES packaging/thaw.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/thaw.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(CODE "${use_script}\nthaw_install_licences([[${documents}]] \${compiled_in})")
install(CODE "${use_script}\nthaw_bundle_libraries([[$<TARGET_FILE:thaw>]] [[${documents}]])"
        COMPONENT libraries EXCLUDE_FROM_ALL)

# Unlike the newer RUNPATH, an RPATH also serves the bundled libraries in finding each other.
set_property(TARGET thaw APPEND PROPERTY INSTALL_RPATH $ORIGIN/../lib/thaw)
target_link_options(thaw PRIVATE LINKER:--disable-new-dtags)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME thaw-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Thaw authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "interactive snow, toon and water effects to see, tune and learn")
set(CPACK_PACKAGE_DESCRIPTION
    "Snow that takes footprints, toon objects that grow snow, and water that answers\nto what touches it. Needs OpenGL 4.5.")
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/PackageKinds.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1) # GLFW opens it at run time.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libgl1-mesa-dri, fonts-wqy-microhei | fonts-noto-cjk")
include(CPack)
