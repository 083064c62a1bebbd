# Finds the header-only libraries, or names the one that is missing. To use another copy of one,
# add its prefix to CMAKE_PREFIX_PATH.
#
# The headers are reached through a directory of links. Their own directory is often /usr/include,
# which would give a cross compiler the build machine's C library.
set(header_directory ${PROJECT_BINARY_DIR}/header-libraries)
file(MAKE_DIRECTORY ${header_directory})
include_directories(SYSTEM ${header_directory})

function(require_header_library name header debian_package)
  string(MAKE_C_IDENTIFIER "${name}_INCLUDE_DIR" variable)
  find_path(${variable} ${header} PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH)
  if(NOT ${variable})
    message(FATAL_ERROR "${name} is missing: ${header} was not found. "
      "Install it (on Debian, ${debian_package}), or set ${variable}.")
  endif()
  string(REGEX MATCH "^[^/]+" entry ${header})
  file(CREATE_LINK ${${variable}}/${entry} ${header_directory}/${entry} SYMBOLIC)
endfunction()

require_header_library(Boost.Math boost/math/distributions/fisher_f.hpp libboost1.81-dev)
require_header_library(fast_float fast_float/fast_float.h libfast-float-dev)
require_header_library(RapidJSON rapidjson/reader.h rapidjson-dev)
require_header_library(SIMDe simde/simde-common.h libsimde-dev)
require_header_library(xxHash xxhash.h libxxhash-dev)
