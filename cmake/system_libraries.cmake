# The targets expat, libzip, readstat and utf8proc, from the system's packages.
function(require_system_library target header library debian_package)
  find_path(${target}_INCLUDE_DIR ${header})
  find_library(${target}_LIBRARY ${library})
  if(NOT ${target}_INCLUDE_DIR OR NOT ${target}_LIBRARY)
    message(FATAL_ERROR "The command needs ${target}: ${header} or its library was not found. "
      "Install it (on Debian, ${debian_package}), or pass -DACCORD_COMMAND=OFF.")
  endif()
  add_library(${target} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION ${${target}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${target}_INCLUDE_DIR})
endfunction()

require_system_library(expat expat.h expat libexpat1-dev)
require_system_library(libzip zip.h zip libzip-dev)
require_system_library(readstat readstat.h readstat libreadstat-dev)
require_system_library(utf8proc utf8proc.h utf8proc libutf8proc-dev)
