runboard_layer(domain
    PUBLIC Qt6::Core tl::expected
    SOURCES
        base/request.cpp
        base/text.cpp
        base/timestamps.cpp
        base/wholefile.cpp
        codehost/coverage.cpp
        codehost/coveragesettings.cpp
        projects/filter.cpp
        projects/hosts.cpp
        projects/links.cpp
        projects/notice.cpp
        projects/project.cpp
        projects/settings.cpp
        projects/syncstatus.cpp
        projects/watched.cpp
        runs/outcome.cpp
        runs/statistics.cpp
)

qt_add_lrelease(runboard_domain TS_FILES ${PROJECT_SOURCE_DIR}/resources/translations/runboard_en.ts
    QM_FILES_OUTPUT_VARIABLE plurals NO_GLOBAL_TARGET OPTIONS -silent)
qt_add_resources(runboard_domain translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${plurals})
