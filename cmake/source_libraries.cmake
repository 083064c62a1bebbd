# The targets expat, libzip, readstat and utf8proc for WebAssembly and Windows, for which Debian has
# no binaries. They are compiled from the source packages that scripts/fetch-sources unpacks. Only
# what reads a file is linked, so their own build systems, which probe for the rest, are not used.
set(ACCORD_SOURCES ${PROJECT_SOURCE_DIR}/build/sources CACHE PATH "Where scripts/fetch-sources unpacks")
if(NOT EXISTS ${ACCORD_SOURCES}/readstat)
  message(FATAL_ERROR "${ACCORD_SOURCES} lacks the libraries' sources. Run scripts/fetch-sources.")
endif()
set(generated ${PROJECT_BINARY_DIR}/generated)

# add_source_library(TARGET DIRECTORY PATTERNS... [EXCLUDE REGEX]): compiles the files in DIRECTORY
# that match. The headers in DIRECTORY and in generated/TARGET are public.
function(add_source_library target directory)
  cmake_parse_arguments(PARSE_ARGV 2 argument "" EXCLUDE "")
  list(TRANSFORM argument_UNPARSED_ARGUMENTS PREPEND ${ACCORD_SOURCES}/${directory}/)
  file(GLOB sources ${argument_UNPARSED_ARGUMENTS})
  if(argument_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "(${argument_EXCLUDE})[^/]*$")
  endif()
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${target} SYSTEM PUBLIC ${ACCORD_SOURCES}/${directory} ${generated}/${target})
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
  target_compile_options(${target} PRIVATE -w -O2)
endfunction()

add_source_library(zlib zlib *.c EXCLUDE "/gz")

add_source_library(expat expat/expat/lib xmlparse.c xmlrole.c xmltok.c)
file(CONFIGURE OUTPUT ${generated}/expat/expat_config.h CONTENT "#define BYTEORDER 1234\n")
target_compile_definitions(expat PUBLIC XML_STATIC PRIVATE XML_DTD XML_GE=1 XML_POOR_ENTROPY)

add_source_library(libzip libzip/lib *.c EXCLUDE "crypto|aes|bzip2|_xz|uwp|win32|random|mkstemp|stdio|fdopen")
foreach(bits 8 16 32 64)
  set(ZIP_INT${bits}_T int${bits}_t)
  set(ZIP_UINT${bits}_T uint${bits}_t)
endforeach()
set(ZIP_STATIC ON)
set(ZIP_NULLABLE_DEFINES "#define _Nullable\n#define _Nonnull")
set(LIBZIP_TYPES_INCLUDE "#include <inttypes.h>")
configure_file(${ACCORD_SOURCES}/libzip/cmake-zipconf.h.in ${generated}/libzip/zipconf.h)
file(CONFIGURE OUTPUT ${generated}/libzip/config.h CONTENT "#include \"zipconf.h\"\n")
target_compile_definitions(libzip PRIVATE HAVE_STDBOOL_H HAVE_STRCASECMP HAVE_STRINGS_H HAVE_STRDUP
  HAVE_SNPRINTF HAVE_UNISTD_H HAVE_FSEEKO HAVE_FTELLO SIZEOF_OFF_T=8 SIZEOF_SIZE_T=${CMAKE_SIZEOF_VOID_P})
# libzip refers to these, but reading an archive from a callback uses none of them.
file(CONFIGURE OUTPUT ${generated}/libzip/unused.c CONTENT [[
#include "zipint.h"
const int _zip_nerr_str = 0, _zip_err_type[] = {0};
bool zip_secure_random(zip_uint8_t *bytes, zip_uint16_t length) { return false; }
zip_source_t *zip_source_file_create(const char *path, zip_uint64_t start, zip_int64_t length,
                                     zip_error_t *error) { return NULL; }
]])
target_sources(libzip PRIVATE ${generated}/libzip/unused.c)
target_link_libraries(libzip PRIVATE zlib)

add_source_library(readstat readstat/src *.c spss/*.c stata/*.c EXCLUDE "_por|_write[.]")
target_compile_definitions(readstat PRIVATE HAVE_ZLIB=1)
target_link_libraries(readstat PUBLIC portable_iconv PRIVATE zlib)

add_source_library(utf8proc utf8proc utf8proc.c)
target_compile_definitions(utf8proc PUBLIC UTF8PROC_STATIC)

# The licences that must travel with the binaries.
set(ACCORD_LICENCES ${PROJECT_BINARY_DIR}/dependency-licences.txt)
set(licensed_libraries expat/COPYING libzip/LICENSE readstat/LICENSE zlib/LICENSE)
if(WIN32)
  list(APPEND licensed_libraries utf8proc/LICENSE.md)
endif()
set(licences "")
foreach(path ${licensed_libraries})
  cmake_path(GET path PARENT_PATH name)
  file(READ ${ACCORD_SOURCES}/${path} text)
  string(APPEND licences "${name}\n\n${text}\n\n")
endforeach()
file(CONFIGURE OUTPUT ${ACCORD_LICENCES} CONTENT "@licences@" @ONLY)
