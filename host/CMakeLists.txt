# The callbacks of accord_host that every native host shares: Unicode folding and a thread pool.
find_package(Threads REQUIRED)
add_library(accord_host OBJECT fold.c processors.c thread_pool.c)
target_include_directories(accord_host PUBLIC .)
target_link_libraries(accord_host PUBLIC utf8proc Threads::Threads)
