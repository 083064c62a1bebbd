set(ACCORD_PAGE ${PROJECT_SOURCE_DIR}/build/accord.html CACHE FILEPATH "Where the page is written")
find_program(NPM npm REQUIRED)

add_executable(accord_wasm glue.c)
target_link_libraries(accord_wasm PRIVATE accord_objects accord_formats)
set_target_properties(accord_wasm PROPERTIES OUTPUT_NAME accord SUFFIX .wasm)
target_link_options(accord_wasm PRIVATE -mexec-model=reactor
  "LINKER:--strip-debug,--stack-first,-z,stack-size=1048576"
  # Memory grows slowly in small steps, so it starts large enough for most files.
  "LINKER:--initial-memory=33554432,--max-memory=4294901760")
foreach(call free command set load_settings begin_source reserve commit finish count_results
             select_result get_error_code render)
  target_link_options(accord_wasm PRIVATE "LINKER:--export=accord_job_${call}")
endforeach()
foreach(call is_binary check_sheet_option create_decoder decode_text destroy_decoder)
  target_link_options(accord_wasm PRIVATE "LINKER:--export=formats_${call}")
endforeach()
target_link_options(accord_wasm PRIVATE "LINKER:--export=malloc,--export=free,--export=strlen")

set(installed ${CMAKE_CURRENT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(
  OUTPUT ${installed}
  COMMAND ${NPM} ci --include=dev
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS package-lock.json)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/* tools/*)
add_custom_command(
  OUTPUT ${ACCORD_PAGE}
  COMMAND ${NPM} run --silent bundle -- $<TARGET_FILE:accord_wasm> ${ACCORD_PAGE} ${PROJECT_VERSION}
          ${ACCORD_LICENCES}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS accord_wasm ${installed} ${page_sources} ${PROJECT_SOURCE_DIR}/src/render/report.css
  VERBATIM)
add_custom_target(page ALL DEPENDS ${ACCORD_PAGE})
