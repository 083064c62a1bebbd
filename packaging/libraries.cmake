# The shared and static libraries, with their CMake and pkg-config package files.
include(CMakePackageConfigHelpers)

add_library(accord_shared SHARED $<TARGET_OBJECTS:accord_objects>)
set_target_properties(accord_shared PROPERTIES
  EXPORT_NAME accord VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# Visibility does not hide the internal names of a static library from the program that links it.
# So its sources are compiled again, with a header that gives those names a prefix.
set(prefix_header ${CMAKE_CURRENT_BINARY_DIR}/symbol_prefixes.h)
add_custom_command(
  OUTPUT ${prefix_header}
  COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=$<TARGET_OBJECTS:accord_objects>"
          -DAPPLE_SYMBOLS=${APPLE} -DOUTPUT=${prefix_header} -P ${PROJECT_SOURCE_DIR}/cmake/prefix_symbols.cmake
  DEPENDS accord_objects $<TARGET_OBJECTS:accord_objects> ${PROJECT_SOURCE_DIR}/cmake/prefix_symbols.cmake
  VERBATIM)
get_target_property(library_sources accord_objects SOURCES)
add_library(accord_static STATIC ${library_sources} ${prefix_header})
target_include_directories(accord_static PRIVATE $<TARGET_PROPERTY:accord_objects,INCLUDE_DIRECTORIES>)
target_compile_definitions(accord_static PRIVATE $<TARGET_PROPERTY:accord_objects,COMPILE_DEFINITIONS>)
target_compile_options(accord_static PRIVATE $<TARGET_PROPERTY:accord_objects,COMPILE_OPTIONS> "SHELL:-include '${prefix_header}'")
set_target_properties(accord_static PROPERTIES
  EXPORT_NAME static POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF)
if(ACCORD_SANITIZE)
  set_target_properties(accord_static PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

foreach(library accord_shared accord_static)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE m)
  set_target_properties(${library} PROPERTIES
    OUTPUT_NAME accord LINKER_LANGUAGE C
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()

install(TARGETS accord_shared accord_static EXPORT accord INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${PROJECT_SOURCE_DIR}/include/accord.h TYPE INCLUDE)

set(cmake_directory ${CMAKE_INSTALL_LIBDIR}/cmake/accord)
install(EXPORT accord NAMESPACE accord:: FILE accord-config.cmake DESTINATION ${cmake_directory})
write_basic_package_version_file(accord-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/accord-config-version.cmake DESTINATION ${cmake_directory})

# Paths are relative to the file, so that a tarball works wherever it is unpacked.
file(RELATIVE_PATH headers_from_pkgconfig
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(accord.pc.in accord.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/accord.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
