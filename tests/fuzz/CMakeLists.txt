# A project of its own, since all of Accord must be compiled for the fuzzer. See `run`.
cmake_minimum_required(VERSION 3.20)
project(accord_fuzz LANGUAGES C CXX)

set(sanitizers address,undefined,float-cast-overflow)
set(ACCORD_SANITIZE ${sanitizers},fuzzer-no-link CACHE STRING "")
add_subdirectory(../.. accord EXCLUDE_FROM_ALL)

find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-fsanitize=${sanitizers},fuzzer -fno-sanitize-recover=all -g -O1)
add_link_options(-fsanitize=${sanitizers},fuzzer)
include_directories(.. ../../host)

add_executable(job job.c output.c ../sniff/jobs.c ../../host/fold.c)
target_link_libraries(job PRIVATE accord_objects PkgConfig::utf8proc)
add_executable(formats formats.c output.c)
target_link_libraries(formats PRIVATE accord_formats accord_objects PkgConfig::utf8proc)
add_executable(json json.c output.c ../json/transcript.c)
target_include_directories(json PRIVATE ../../src)
target_link_libraries(json PRIVATE accord_objects PkgConfig::utf8proc)
set_target_properties(job formats json PROPERTIES LINKER_LANGUAGE CXX)
