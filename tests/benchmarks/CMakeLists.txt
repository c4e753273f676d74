add_executable(runboard_benchmarks EXCLUDE_FROM_ALL
    commandbenchmark.cpp
    coveragebenchmark.cpp
    errorbenchmark.cpp
    heatmapbenchmark.cpp
    logbenchmark.cpp
    main.cpp
    stores.cpp
    syncbenchmark.cpp
    testbenchmark.cpp
    windowbenchmark.cpp
    windowprobe.cpp
    ../support/busyproject.cpp
    ../support/fakecodehost.cpp
    ../support/fakegithub.cpp
    ../support/fixtures.cpp
    ../support/githubjson.cpp
    ../support/httpserver.cpp
)
target_link_libraries(runboard_benchmarks PRIVATE runboard_desktop)
target_compile_definitions(runboard_benchmarks PRIVATE
    RUNBOARD_PROGRAM="$<TARGET_FILE:runboard>"
    RUNBOARD_EMPTY_WINDOW="$<TARGET_FILE:runboard_emptywindow>"
)

# A program of its own, so that it loads none of Runboard's libraries.
add_executable(runboard_emptywindow EXCLUDE_FROM_ALL emptywindow.cpp)
target_link_libraries(runboard_emptywindow PRIVATE runboard_options Qt6::Charts)

add_dependencies(runboard_benchmarks runboard runboard_emptywindow)
