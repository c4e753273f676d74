add_subdirectory(cli)
add_subdirectory(desktop)

add_executable(runboard main.cpp)
target_link_libraries(runboard PRIVATE runboard_desktop)
set_target_properties(runboard PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
