runboard_layer(store
    USES domain
    PUBLIC SQLiteCpp nlohmann_json::nlohmann_json
    SOURCES
        codehostrecords.cpp
        coverageartifacts.cpp
        database.cpp
        datadirectory.cpp
        excerpts.cpp
        inventedrows.cpp
        logcache.cpp
        packing.cpp
        pagescanner.cpp
        preferences.cpp
        projects.cpp
        recovery.cpp
        runreader.cpp
        runwriter.cpp
        salvage.cpp
        schema.cpp
        sqlconnection.cpp
        syncstate.cpp
        testpacking.cpp
        testresults.cpp
        texts.cpp
        workflowfiles.cpp
)
