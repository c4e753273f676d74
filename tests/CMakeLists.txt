find_package(Qt6 REQUIRED COMPONENTS Network Test)

set(TEST_SOURCES
    app/commandline_test.cpp
    app/coveragecommand_test.cpp
    app/crashes_test.cpp
    app/desktop_test.cpp
    app/handover_test.cpp
    app/installation_test.cpp
    app/kepthistory_test.cpp
    app/notifier_test.cpp
    app/push_test.cpp
    app/standin_test.cpp
    app/status_test.cpp
    app/watch_test.cpp
    app/worlds_test.cpp
    fuzz/targets.cpp
    models/analysis/annotationcorpus_test.cpp
    models/analysis/axes_test.cpp
    models/analysis/breakages_test.cpp
    models/analysis/cellcover_test.cpp
    models/analysis/criticalpath_test.cpp
    models/analysis/culprit_test.cpp
    models/analysis/errorrules_test.cpp
    models/analysis/explainedrun_test.cpp
    models/analysis/findings_test.cpp
    models/analysis/latestresults_test.cpp
    models/analysis/machines_test.cpp
    models/analysis/message_test.cpp
    models/analysis/patch_test.cpp
    models/analysis/patchcorpus_test.cpp
    models/analysis/reproduction_test.cpp
    models/analysis/trends_test.cpp
    models/analysis/verdict_test.cpp
    models/analysis/workflowaxes_test.cpp
    models/analysis/workflowcorpus_test.cpp
    models/formats/coverage_test.cpp
    models/formats/coveragecorpus_test.cpp
    models/formats/coverageformats_test.cpp
    models/formats/coveragepaths_test.cpp
    models/formats/fuzzinputs_test.cpp
    models/formats/junitcorpus_test.cpp
    models/formats/limits_test.cpp
    models/formats/log_test.cpp
    models/formats/secrets_test.cpp
    models/formats/testreports_test.cpp
    models/index/cost_test.cpp
    models/index/index_test.cpp
    models/index/known_test.cpp
    models/index/readiness_test.cpp
    models/index/testhistory_test.cpp
    models/items/itemmodels_test.cpp
    models/monitor/follower_test.cpp
    models/monitor/notices_test.cpp
    models/monitor/tokens_test.cpp
    models/net/apiclient_test.cpp
    models/net/hostgate_test.cpp
    models/net/hosts_test.cpp
    models/providers/address_test.cpp
    models/providers/circleci_test.cpp
    models/providers/clone_test.cpp
    models/providers/conformance_test.cpp
    models/providers/gitea_test.cpp
    models/providers/gitearunner_test.cpp
    models/providers/githubdetails_test.cpp
    models/providers/githubparsers_test.cpp
    models/providers/gitlab_test.cpp
    models/providers/jenkins_test.cpp
    models/providers/realgitea_test.cpp
    models/providers/recordedgithub_test.cpp
    models/providers/recordedservices_test.cpp
    models/providers/servicedetails_test.cpp
    models/providers/servicereports_test.cpp
    models/providers/services_test.cpp
    models/store/historyfile_test.cpp
    models/store/processlock_test.cpp
    models/store/salvage_test.cpp
    models/store/store_test.cpp
    models/sync/coveragesync_test.cpp
    models/sync/errors_test.cpp
    models/sync/faultysync_test.cpp
    models/sync/judge_test.cpp
    models/sync/pulls_test.cpp
    models/sync/realblame_test.cpp
    models/sync/safety_test.cpp
    models/sync/scheduler_test.cpp
    models/sync/sync_test.cpp
    models/sync/testsync_test.cpp
    models/topics/topics_test.cpp
    support/busyproject.cpp
    support/coveragefixtures.cpp
    support/desktopsession.cpp
    support/fakeci.cpp
    support/fakecodehost.cpp
    support/fakegithub.cpp
    support/fixtures.cpp
    support/gitclone.cpp
    support/githubjson.cpp
    support/httpserver.cpp
    support/patches.cpp
    support/program.cpp
    support/pushedchange.cpp
    support/sandbox.cpp
    support/servicebench.cpp
    support/snapshot.cpp
    support/stories.cpp
    support/testing.cpp
    support/windowdriver.cpp
    support/world.cpp
    support/zip.cpp
    views/accessibility_test.cpp
    views/coveragepages_test.cpp
    views/diagnosis_test.cpp
    views/firstscreen_test.cpp
    views/navigation_test.cpp
    views/referencecases_test.cpp
    views/reports_test.cpp
    views/shell_test.cpp
    views/window_test.cpp
)

if(NOT UNIX)
    # These set limits on a process, open a pseudo-terminal or change the user.
    list(FILTER TEST_SOURCES EXCLUDE REGEX "/(crashes|kepthistory|limits|realgitea)_test")
endif()
if(WIN32 OR APPLE)
    list(FILTER TEST_SOURCES EXCLUDE REGEX "/(desktop_test|desktopsession|installation_test)")
endif()

# One program holds every test class, as linking thirty would take longer than running them.
add_executable(runboard_tests ${TEST_SOURCES})
runboard_program(runboard_tests)
target_link_libraries(runboard_tests PRIVATE runboard_desktop Qt6::Network Qt6::Test SQLiteCpp LibArchive::LibArchive)
if(CMAKE_CROSSCOMPILING)
    # That build is optimised for the sake of the program, and the tests compile in half the time without.
    target_compile_options(runboard_tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
endif()
target_precompile_headers(runboard_tests PRIVATE ${RUNBOARD_CORE_HEADERS} ${RUNBOARD_WIDGET_HEADERS} <QTest>)
target_compile_definitions(runboard_tests PRIVATE
    RUNBOARD_PROGRAM="$<TARGET_FILE:runboard>"
    RUNBOARD_USES_DBUS=$<BOOL:$<TARGET_PROPERTY:runboard_platform,USES_DBUS>>
    RUNBOARD_CMAKE="${CMAKE_COMMAND}"
    RUNBOARD_BUILD_FOLDER="${PROJECT_BINARY_DIR}"
    RUNBOARD_FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/inputs"
    RUNBOARD_TOOL_LOGS="${CMAKE_CURRENT_SOURCE_DIR}/logs"
    RUNBOARD_TOOL_REPORTS="${CMAKE_CURRENT_SOURCE_DIR}/reports"
    RUNBOARD_REFERENCE_DATA="${PROJECT_SOURCE_DIR}/../shared"
)
add_dependencies(runboard_tests runboard)

foreach(source IN LISTS TEST_SOURCES)
    if(source MATCHES "([a-z]+)_test\\.cpp$")
        add_test(NAME ${CMAKE_MATCH_1} COMMAND runboard_tests ${CMAKE_MATCH_1})
        # Qt Test exits with 0 when a whole suite skips itself, so only its output tells.
        set_tests_properties(${CMAKE_MATCH_1} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77
            SKIP_REGULAR_EXPRESSION "::initTestCase\\(\\) skipped:.*, 0 failed,"
        )
    endif()
endforeach()
