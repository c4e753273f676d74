runboard_layer(net
    USES domain
    PRIVATE CURL::libcurl
    SOURCES
        apiclient.cpp
        hostgate.cpp
        hostpolicies.cpp
        http.cpp
        quotaheaders.cpp
        replycache.cpp
        transport.cpp
)
