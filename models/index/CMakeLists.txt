runboard_layer(index
    USES store analysis
    PUBLIC Qt6::Concurrent
    SOURCES
        engine/buildstamp.cpp
        engine/conclusions.cpp
        engine/deployments.cpp
        engine/digester.cpp
        engine/digests.cpp
        engine/explainer.cpp
        engine/failures.cpp
        engine/follower.cpp
        engine/indexedproject.cpp
        engine/indexfile.cpp
        engine/packer.cpp
        engine/pulltable.cpp
        engine/runs.cpp
        engine/runselection.cpp
        engine/spans.cpp
        engine/tracer.cpp
        index.cpp
        indexconnections.cpp
        queries.cpp
        queries/baselines.cpp
        queries/commitevidence.cpp
        queries/commitquery.cpp
        queries/costquery.cpp
        queries/coveragequery.cpp
        queries/errorquery.cpp
        queries/excusequery.cpp
        queries/knownquery.cpp
        queries/matrixquery.cpp
        queries/overviewquery.cpp
        queries/pullquery.cpp
        queries/readinessquery.cpp
        queries/scopequery.cpp
        queries/searchquery.cpp
        queries/statequery.cpp
        queries/testquery.cpp
        queries/trendsquery.cpp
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
set_source_files_properties(engine/buildstamp.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
