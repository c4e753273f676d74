runboard_layer(desktop
    USES window cli platform
    PUBLIC Qt6::Network
    SOURCES
        desktop.cpp
        presence.cpp
        singleinstance.cpp
        tray.cpp
        windowmemory.cpp
)
