# Another project, which finds an installed Accord and links each kind of library.
cmake_minimum_required(VERSION 3.20)
project(consumer C)
find_package(accord 0.1 REQUIRED)

add_executable(with_shared ${EXAMPLE})
target_link_libraries(with_shared accord::accord)
add_executable(with_static ${EXAMPLE})
target_link_libraries(with_static accord::static)
