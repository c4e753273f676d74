# It links only in the preset "fuzz", which uses Clang.
add_executable(runboard_fuzz EXCLUDE_FROM_ALL main.cpp targets.cpp)
target_link_libraries(runboard_fuzz PRIVATE runboard_analysis runboard_providers)
target_link_options(runboard_fuzz PRIVATE -fsanitize=fuzzer)
