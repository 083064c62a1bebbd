# cmake -DNM=program -DOBJECTS=list -DAPPLE_SYMBOLS=bool -DOUTPUT=file.h -P prefix_symbols.cmake
# Writes a header that renames each external C symbol of OBJECTS, other than accord_*, to
# accord_internal_*. It uses only the POSIX options of nm.
execute_process(COMMAND ${NM} -g -P ${OBJECTS} OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
if(APPLE_SYMBOLS)
  string(REPLACE "\n_" "\n" table "${table}")
endif()
string(REGEX MATCHALL "\n[A-Za-z][A-Za-z0-9_]* [BCDRST]" symbols "${table}")
list(TRANSFORM symbols REPLACE "^\n| .$" "")
list(FILTER symbols EXCLUDE REGEX "^accord_")
list(SORT symbols)
list(TRANSFORM symbols REPLACE "(.+)" "#pragma redefine_extname \\1 accord_internal_\\1\n")
list(JOIN symbols "" header)
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "${header}")
