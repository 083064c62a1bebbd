find_program(MSGFMT msgfmt REQUIRED)
find_program(MSGCAT msgcat REQUIRED)

function(embed input name)
  add_custom_command(
    OUTPUT ${name}.c
    COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${name}.c -DNAME=${name}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${input} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  target_sources(accord_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(accord_objects OBJECT ${sources})
target_include_directories(accord_objects PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_compile_options(accord_objects PRIVATE -Wconversion $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions -fno-rtti>)
# Splitting paths turns choices back into branches, which the data make unpredictable.
target_compile_options(accord_objects PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-split-paths>)
if(NOT CMAKE_SYSTEM_NAME STREQUAL "WASI")
  set_target_properties(accord_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_link_libraries(accord_objects PUBLIC m)
endif()

foreach(language fr es)
  file(GLOB catalogues CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lang/${language}/*.po)
  add_custom_command(
    OUTPUT ${language}.mo
    COMMAND ${MSGCAT} --use-first -o ${language}.po ${catalogues}
    COMMAND ${MSGFMT} --check --no-hash --endianness=little -o ${language}.mo ${language}.po
    DEPENDS ${catalogues})
  embed(${CMAKE_CURRENT_BINARY_DIR}/${language}.mo catalogue_${language})
endforeach()
embed(${CMAKE_CURRENT_SOURCE_DIR}/render/report.css report_style)
