runboard_layer(cli
    USES monitor reports
    SOURCES
        commands.cpp
        completion.cpp
        console.cpp
        coveragecommand.cpp
        grammar.cpp
        help.cpp
        options.cpp
)
