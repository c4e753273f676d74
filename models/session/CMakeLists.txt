runboard_layer(session
    USES monitor
    SOURCES
        accounts.cpp
        errands.cpp
        projecteditor.cpp
        runwatcher.cpp
        session.cpp
        sharing.cpp
)
