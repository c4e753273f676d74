runboard_layer(session
    USES monitor
    SOURCES
        accounts.cpp
        projecteditor.cpp
        runwatcher.cpp
        servicerequests.cpp
        session.cpp
        sharing.cpp
)
