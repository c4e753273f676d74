add_subdirectory(cli)
add_subdirectory(desktop)

add_executable(runboard WIN32 MACOSX_BUNDLE main.cpp)
set_target_properties(runboard PROPERTIES
    MACOSX_BUNDLE_BUNDLE_NAME Runboard
    MACOSX_BUNDLE_GUI_IDENTIFIER org.runboard.Runboard
    MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION}
    MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION}
)
set(programs runboard)

if(WIN32)
    # A Windows program has a console or none. Shells try .com before .exe, and a double click opens the window alone.
    add_executable(runboard_console main.cpp)
    set_target_properties(runboard_console PROPERTIES OUTPUT_NAME runboard SUFFIX .com)
    list(APPEND programs runboard_console)
    # MinGW needs no WinMain, and Qt's would link another destructor of thread-local variables than the one that is fixed.
    set_target_properties(runboard PROPERTIES qt_no_entrypoint "${MINGW}")
endif()

foreach(program IN LISTS programs)
    runboard_program(${program})
    target_link_libraries(${program} PRIVATE runboard_desktop)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
install(TARGETS ${programs} BUNDLE DESTINATION .)
