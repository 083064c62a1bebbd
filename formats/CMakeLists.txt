file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp xlsx/*.c ods/*.c dataset/*.c)
# Objects rather than an archive, so that a name that the library also defines fails to link.
add_library(accord_formats OBJECT ${sources})
target_include_directories(accord_formats PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_options(accord_formats PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
target_compile_definitions(accord_formats PUBLIC _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(accord_formats PUBLIC expat libzip readstat)
if(CMAKE_SYSTEM_NAME STREQUAL "WASI")
  target_sources(accord_formats PRIVATE wasi/no_system.c)
else()
  target_link_libraries(accord_formats PUBLIC m)
endif()

# For WebAssembly and Windows, whose C libraries lack iconv or its Macintosh encoding.
add_custom_command(
  OUTPUT code_pages.inc
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/iconv/generate-code-pages code_pages.inc
  DEPENDS iconv/generate-code-pages)
add_library(portable_iconv STATIC EXCLUDE_FROM_ALL iconv/iconv.c code_pages.inc)
target_include_directories(portable_iconv PUBLIC iconv PRIVATE ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
