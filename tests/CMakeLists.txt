find_package(PkgConfig REQUIRED)
pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)

# One Criterion program per folder.
function(add_suite folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_executable(test_${folder} ${sources})
  target_include_directories(test_${folder} PRIVATE . ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(test_${folder} PRIVATE _GNU_SOURCE)
  target_link_libraries(test_${folder} PRIVATE PkgConfig::criterion ${ARGN})
  add_test(NAME ${folder} COMMAND test_${folder} --verbose=2)
endfunction()

add_suite(formats accord_formats $<TARGET_FILE:portable_iconv>)
add_dependencies(test_formats portable_iconv)
target_compile_options(test_formats PRIVATE -Wno-missing-field-initializers)
add_suite(json accord_objects)
target_compile_definitions(test_json PRIVATE
  SETTINGS_FILE="${CMAKE_CURRENT_SOURCE_DIR}/json/settings-version-1.json")
add_suite(stats accord_objects)
add_suite(report accord_objects)
add_suite(command libzip readstat)
target_compile_options(test_command PRIVATE -Wno-missing-field-initializers)
target_sources(test_command PRIVATE formats/builders.c)
target_compile_definitions(test_command PRIVATE
  SOURCE_DIRECTORY="${PROJECT_SOURCE_DIR}" BUILD_DIRECTORY="${PROJECT_BINARY_DIR}")
add_dependencies(test_command accord)

add_test(NAME catalogues COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/catalogues)

add_executable(library_example ${PROJECT_SOURCE_DIR}/examples/library.c)
target_link_libraries(library_example PRIVATE accord_shared)
add_test(NAME example COMMAND library_example)
set_tests_properties(example PROPERTIES PASS_REGULAR_EXPRESSION "kappa 0.400 .0.151, 0.649.*passable")
add_suite(decode accord_objects)
add_suite(study accord_objects)

# Criterion crashes under ThreadSanitizer, so only the command that this suite runs is sanitized.
add_suite(threads)
target_sources(test_threads PRIVATE ${PROJECT_SOURCE_DIR}/src/base/buffer.c)
target_compile_options(test_threads PRIVATE -fno-sanitize=thread)
target_link_options(test_threads PRIVATE -fno-sanitize=thread)
add_dependencies(test_threads accord)
target_compile_definitions(test_threads PRIVATE ACCORD_COMMAND="$<TARGET_FILE:accord>")

pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
add_suite(sniff accord_objects PkgConfig::utf8proc)
target_compile_options(test_sniff PRIVATE -Wno-missing-field-initializers)
target_sources(test_sniff PRIVATE ${PROJECT_SOURCE_DIR}/host/fold.c)
target_include_directories(test_sniff PRIVATE ${PROJECT_SOURCE_DIR}/host)

add_suite(allocation accord_objects)
target_sources(test_allocation PRIVATE sniff/jobs.c)
target_link_options(test_allocation PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=free)

# fuzz/run builds the fuzzers. Compiling them here too gives them the warnings and the linter.
add_library(fuzz_targets OBJECT fuzz/job.c fuzz/formats.c fuzz/json.c fuzz/output.c)
target_include_directories(fuzz_targets PRIVATE . ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/host)
target_link_libraries(fuzz_targets PRIVATE accord_formats PkgConfig::utf8proc)
