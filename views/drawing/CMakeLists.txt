runboard_layer(drawing
    USES items
    PUBLIC Qt6::Gui Qt6::Svg
    SOURCES
        chartdata.cpp
        chartpicture.cpp
        heatcolours.cpp
        heatmappicture.cpp
        painting.cpp
        picture.cpp
        table.cpp
        theme.cpp
        trendcharts.cpp
)
runboard_resources(drawing icons/runboard.svg)
