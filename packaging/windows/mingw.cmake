# Builds for 64-bit Windows on Debian. RUNBOARD_WINDOWS_CACHE is the folder that build-libraries fills.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# Qt protects its stack, and MinGW links the library for that only when told to.
foreach(kind EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT -fstack-protector)
endforeach()

set(CMAKE_FIND_ROOT_PATH $ENV{RUNBOARD_WINDOWS_CACHE}/prefix /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} $ENV{RUNBOARD_WINDOWS_CACHE}/prefix/lib/pkgconfig)
set(QT_HOST_PATH $ENV{RUNBOARD_WINDOWS_CACHE}/host CACHE PATH "Qt's tools for the machine that builds")
