file(GLOB coverage_sources CONFIGURE_DEPENDS coverage/*.c)
add_executable(accord_coverage ${coverage_sources})
target_link_libraries(accord_coverage PRIVATE accord_objects)
target_include_directories(accord_coverage PRIVATE ${PROJECT_SOURCE_DIR}/src)
