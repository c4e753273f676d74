runboard_layer(net
    USES formats
    PRIVATE CURL::libcurl
    SOURCES
        apiclient.cpp
        hostgate.cpp
        hostpolicies.cpp
        http.cpp
        replycache.cpp
        transport.cpp
)
