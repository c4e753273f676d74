runboard_layer(domain
    PUBLIC Qt6::Core tl::expected
    SOURCES
        address.cpp
        cause.cpp
        coverage.cpp
        coveragesettings.cpp
        filter.cpp
        histogram.cpp
        hosts.cpp
        links.cpp
        notice.cpp
        outcome.cpp
        pagekey.cpp
        project.cpp
        request.cpp
        settings.cpp
        syncstatus.cpp
        text.cpp
        timeranges.cpp
        timestamps.cpp
        watched.cpp
        wholefile.cpp
)

qt_add_lrelease(runboard_domain TS_FILES ${PROJECT_SOURCE_DIR}/resources/translations/runboard_en.ts
    QM_FILES_OUTPUT_VARIABLE plurals NO_GLOBAL_TARGET OPTIONS -silent)
qt_add_resources(runboard_domain translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${plurals})
