runboard_layer(drawing
    USES items
    PUBLIC Qt6::Gui Qt6::Svg
    SOURCES
        chartpicture.cpp
        heatcolours.cpp
        heatmappicture.cpp
        painting.cpp
        picture.cpp
        theme.cpp
)
runboard_resources(drawing icons/runboard.svg)
