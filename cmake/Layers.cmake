# runboard_layer(NAME [USES layer...] [PUBLIC library...] [PRIVATE library...] SOURCES file...)
#
# Makes the library runboard_NAME of one folder. USES names the layers that its files may include, together with those
# that they use in turn. tests/check-layers reads those lines, as the compiler would accept any include.
function(runboard_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PUBLIC;PRIVATE;SOURCES")
    list(TRANSFORM layer_USES PREPEND runboard_)
    add_library(runboard_${name} STATIC ${layer_SOURCES})
    target_link_libraries(runboard_${name} PUBLIC runboard_options ${layer_USES} ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})

    if(name STREQUAL "domain")
        target_precompile_headers(runboard_domain PRIVATE ${RUNBOARD_CORE_HEADERS})
    elseif(name STREQUAL "widgets")
        target_precompile_headers(runboard_widgets PRIVATE ${RUNBOARD_CORE_HEADERS} ${RUNBOARD_WIDGET_HEADERS})
    elseif(name MATCHES "^(window|desktop)$")
        target_precompile_headers(runboard_${name} REUSE_FROM runboard_widgets)
    else()
        target_precompile_headers(runboard_${name} REUSE_FROM runboard_domain)
    endif()
endfunction()

# runboard_resources(LAYER file...), with the files relative to resources/.
function(runboard_resources name)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/resources/)
    qt_add_resources(runboard_${name} ${name} PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${ARGN})
endfunction()

# runboard_program(TARGET) gives a program for Windows the manifest that makes its arguments and paths UTF-8.
function(runboard_program target)
    if(WIN32)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/resources/windows/runboard.rc)
    endif()
    if(MINGW)
        # Nothing calls it, so in a library it would be left out.
        set(fix ${PROJECT_SOURCE_DIR}/models/platform/windows/threadlocals.cpp)
        set_source_files_properties(${fix} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        target_sources(${target} PRIVATE ${fix})
    endif()
endfunction()
