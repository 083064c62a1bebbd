# Cross-builds the command for 64-bit Windows, with MinGW-w64: see `make windows`.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# Microsoft's printf lacks C99 formats, and rounds differently.
set(CMAKE_C_FLAGS_INIT -D__USE_MINGW_ANSI_STDIO=1)
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})

# MinGW's isnan and isfinite mention a conversion to float in a branch that is never taken, and
# GCC checks the library's own printf wrappers against Microsoft's formats.
set(ACCORD_PLATFORM_WARNINGS -Wno-float-conversion -Wno-format)
