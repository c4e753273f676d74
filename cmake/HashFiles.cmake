# cmake -DFILES=a;b -DMACRO=NAME -DOUTPUT=header.h -P HashFiles.cmake defines NAME as a hash of the files' contents.
foreach(path IN LISTS FILES)
    file(SHA1 ${path} own)
    string(APPEND all ${own})
endforeach()
string(SHA1 hash "${all}")
file(WRITE ${OUTPUT} "#define ${MACRO} \"${hash}\"\n")
