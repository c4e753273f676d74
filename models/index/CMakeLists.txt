runboard_layer(index
    USES store analysis
    PUBLIC Qt6::Concurrent
    SOURCES
        baselines.cpp
        buildstamp.cpp
        commitevidence.cpp
        commitquery.cpp
        conclusions.cpp
        costquery.cpp
        coveragequery.cpp
        deployments.cpp
        digester.cpp
        digests.cpp
        errorquery.cpp
        explainer.cpp
        failures.cpp
        follower.cpp
        index.cpp
        indexconnections.cpp
        indexedproject.cpp
        indexfile.cpp
        knownquery.cpp
        machinequery.cpp
        matrixquery.cpp
        outagequery.cpp
        overviewquery.cpp
        packer.cpp
        pullquery.cpp
        pulltable.cpp
        queries.cpp
        readinessquery.cpp
        reportquery.cpp
        runs.cpp
        runselection.cpp
        scopequery.cpp
        searchquery.cpp
        spans.cpp
        statequery.cpp
        testquery.cpp
        tracer.cpp
        trendsquery.cpp
)

# An index that other code or other rules have written is rebuilt. Nobody has to remember to raise a version.
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/rules/*
    ../analysis/* ../domain/* ../formats/* ../index/* ../providers/* ../store/*)
add_custom_command(OUTPUT indexstamp.h DEPENDS ${inputs} ${PROJECT_SOURCE_DIR}/cmake/HashFiles.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DFILES=${inputs}" -DMACRO=RUNBOARD_INDEX_STAMP -DOUTPUT=indexstamp.h
        -P ${PROJECT_SOURCE_DIR}/cmake/HashFiles.cmake)
add_custom_target(runboard_indexstamp DEPENDS indexstamp.h)
add_dependencies(runboard_index runboard_indexstamp)
target_include_directories(runboard_index PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# It changes with nearly every edit, and should take no other file with it.
set_source_files_properties(buildstamp.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
