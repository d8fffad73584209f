# A toolchain file with which the builds of one CI run share the kernel's object files.
set(CMAKE_CXX_COMPILER_LAUNCHER ccache)
# A precompiled header lies in each build's own folder, so it would make every file a cache miss.
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
