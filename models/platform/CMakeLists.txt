# Everything that depends on the system is chosen here. The headers are the same everywhere.
include(CMakeDependentOption)

runboard_layer(platform
    USES domain
    SOURCES
        desktopnotifications.h
)

if(WIN32)
    set(of_system windows/autostart.cpp windows/fileaccess.cpp windows/terminal.cpp)
    # windows.h defines common words as macros.
    set_source_files_properties(${of_system} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_sources(runboard_platform PRIVATE ${of_system} portable/nativedisplay.cpp)
elseif(APPLE)
    target_sources(runboard_platform PRIVATE
        portable/nativedisplay.cpp portable/withoutautostart.cpp posix/fileaccess.cpp posix/terminal.cpp)
else()
    target_sources(runboard_platform PRIVATE
        freedesktop/autostart.cpp freedesktop/display.cpp posix/fileaccess.cpp posix/terminal.cpp)
endif()

find_package(Qt6 QUIET COMPONENTS DBus)
cmake_dependent_option(RUNBOARD_DBUS "Use the desktop's services on D-Bus" ON "TARGET Qt6::DBus;NOT APPLE;NOT WIN32" OFF)
if(RUNBOARD_DBUS)
    target_sources(runboard_platform PRIVATE
        dbus/colourscheme.cpp dbus/desktopnotifications.cpp dbus/sessionbus.cpp dbus/trayhost.cpp)
    target_link_libraries(runboard_platform PRIVATE Qt6::DBus)
else()
    target_sources(runboard_platform PRIVATE portable/withoutdbus.cpp)
endif()

find_package(Qt6Keychain QUIET)
cmake_dependent_option(RUNBOARD_KEYCHAIN "Keep tokens in the system's keychain" ON
    "Qt6Keychain_FOUND;RUNBOARD_DBUS OR APPLE OR WIN32" OFF)
if(RUNBOARD_KEYCHAIN)
    target_sources(runboard_platform PRIVATE keychain.cpp)
    target_link_libraries(runboard_platform PRIVATE qt6keychain)
else()
    message(NOTICE "Building without a keychain: tokens will come from the environment and from gh.")
    target_sources(runboard_platform PRIVATE portable/withoutkeychain.cpp)
endif()

# For the tests, which expect another way of notifying without it.
set_target_properties(runboard_platform PROPERTIES USES_DBUS ${RUNBOARD_DBUS})
