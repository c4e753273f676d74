runboard_layer(wording
    USES analysis
    SOURCES
        diagnosistext.cpp
        difftable.cpp
        errortext.cpp
        findingtext.cpp
        grouptext.cpp
        noticetext.cpp
        overviewtext.cpp
        periodtext.cpp
        pulltext.cpp
        readinesstext.cpp
        runtext.cpp
        scopetext.cpp
        statetext.cpp
        verdicttext.cpp
)
