runboard_layer(reports
    USES drawing index
    SOURCES
        codehostjson.cpp
        coveragereport.cpp
        csvreport.cpp
        document.cpp
        htmlreport.cpp
        jsonreport.cpp
        jsonwriter.cpp
        markdown.cpp
        markdownreport.cpp
        pdfreport.cpp
        report.cpp
        textreport.cpp
        texttable.cpp
)
