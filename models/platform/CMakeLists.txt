runboard_layer(platform
    USES domain
    PUBLIC Qt6::DBus
    PRIVATE qt6keychain
    SOURCES
        autostart.cpp
        colourscheme.cpp
        desktopnotifications.cpp
        keychain.cpp
        sessionbus.cpp
        stopsignals.cpp
        trayhost.cpp
)
