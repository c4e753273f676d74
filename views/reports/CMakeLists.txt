runboard_layer(reports
    USES drawing
    SOURCES
        coveragereport.cpp
        csvreport.cpp
        htmlreport.cpp
        jsonreport.cpp
        markdownreport.cpp
        pagination.cpp
        pdfreport.cpp
        report.cpp
        statusreport.cpp
        textreport.cpp
)
