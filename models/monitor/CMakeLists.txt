runboard_layer(monitor
    USES sync index wording platform
    SOURCES
        diagnosis.cpp
        monitor.cpp
        newsfinder.cpp
        notifier.cpp
        poller.cpp
        syncenvironment.cpp
        tokens.cpp
)
