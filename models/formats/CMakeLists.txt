runboard_layer(formats
    USES domain
    PUBLIC nlohmann_json::nlohmann_json
    PRIVATE yaml-cpp::yaml-cpp LibArchive::LibArchive
    SOURCES
        ansi.cpp
        archivereader.cpp
        coverage/changedfiles.cpp
        coverage/comparison.cpp
        coverage/coveragefile.cpp
        coverage/coveragefiles.cpp
        coverage/coveragewords.cpp
        coverage/coveragexml.cpp
        coverage/legs.cpp
        coverage/namesakes.cpp
        coverage/pathroles.cpp
        coverage/paths.cpp
        coverage/reportbuilder.cpp
        coverage/reportedpath.cpp
        coverage/reportplace.cpp
        coverage/textreports.cpp
        diffwriter.cpp
        json.cpp
        knownerrorblock.cpp
        lineprints.cpp
        log.cpp
        nametemplate.cpp
        secrets.cpp
        tests/ctest.cpp
        tests/dotnet.cpp
        tests/goevents.cpp
        tests/junit.cpp
        tests/testfiles.cpp
        unifieddiff.cpp
        workflowfile.cpp
        xmlrepair.cpp
        yamlscalars.cpp
)
runboard_resources(formats rules/secrets.yml)
