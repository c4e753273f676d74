runboard_layer(cli
    USES monitor reports
    SOURCES
        addcommand.cpp
        commands.cpp
        completion.cpp
        console.cpp
        coveragecommand.cpp
        grammar.cpp
        handovercommands.cpp
        help.cpp
        historycommands.cpp
        optionreaders.cpp
        options.cpp
        watchcommand.cpp
)
