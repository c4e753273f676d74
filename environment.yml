# What Runboard needs to build and to run its tests, from conda-forge. The README says how to use it.
name: runboard
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx >=16
  - cmake >=3.24
  - ninja
  - git
  - openssl
  - qt6-main 6.11.*
  - qt6-charts 6.11.*
  - libgl-devel
  - libcurl
  - nlohmann_json
  - sqlitecpp
  # Earlier versions can corrupt a file when two connections write and checkpoint at once.
  - libsqlite >=3.51.3
  - pcre2
  - pkg-config
  - cpp-expected
  - yaml-cpp
  - libarchive
  - fonts-conda-ecosystem
