runboard_layer(monitor
    USES sync topics platform
    SOURCES
        commitfollower.cpp
        currentpatch.cpp
        diagnosis.cpp
        monitor.cpp
        newsfinder.cpp
        noticequeue.cpp
        notifier.cpp
        poller.cpp
        syncenvironment.cpp
        tokens.cpp
        webhook.cpp
        webhookposter.cpp
)
