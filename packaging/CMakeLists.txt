# What users install, and the packages. The Windows archive is flat, and has no library.
include(GNUInstallDirs)
set(page ${PROJECT_SOURCE_DIR}/build/accord.html)

if(WIN32 AND ACCORD_COMMAND)
  set(documentation_directory .)
  install(TARGETS accord DESTINATION .)
  install(FILES ${page} ${ACCORD_LICENCES} DESTINATION .)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_SYSTEM_NAME windows-${CMAKE_SYSTEM_PROCESSOR})
else()
  include(libraries.cmake)
  if(NOT ACCORD_COMMAND)
    return()
  endif()
  include(descriptions.cmake)
  set(documentation_directory ${CMAKE_INSTALL_DOCDIR})
  install(TARGETS accord)
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_DATADIR}/accord OPTIONAL)
  install(CODE "if(NOT EXISTS \"${page}\")
    message(STATUS \"The page is not built, so it is left out. Run make page first to install it.\")
  endif()")
  set(CPACK_GENERATOR DEB TGZ)
  string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_SYSTEM_NAME)
endif()

install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
              ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/NOTICE
        DESTINATION ${documentation_directory})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples
        DESTINATION ${documentation_directory})

set(CPACK_PACKAGE_DIRECTORY ${PROJECT_SOURCE_DIR}/build/packages)
set(CPACK_PACKAGE_CONTACT "The Accord developers")
set(CPACK_PACKAGE_DESCRIPTION "Kappa and its family, the intraclass correlation and Bland-Altman,
as a command, a C library and an offline page.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
