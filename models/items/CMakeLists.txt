runboard_layer(items
    USES topics
    SOURCES
        heatmapmodel.cpp
        logmodel.cpp
        roles.cpp
        tablemodel.cpp
)
