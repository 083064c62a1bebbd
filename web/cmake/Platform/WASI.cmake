# CMake knows this platform only from 3.31 on, and warns at every check when this file is absent.
set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS FALSE)
