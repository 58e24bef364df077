name: sonde
channels:
  - conda-forge
dependencies:
  # Build
  - gcc=16
  - gxx=16
  - cmake=4.4
  - ninja
  - ccache
  - lld=22
  - clang=22
  - clang-tools=22
  # Interface
  - qt6-main=6.12
  - vtk=9.7
  - font-ttf-noto-cjk
  # Models and numerics
  - libtorch=2.14=cpu_mkl*
  - eigen
  - mkl-include
  - tbb-devel
  # Formats and storage
  - libgdal-core=3.13
  - libpdal-core=2.10
  - libpdal-e57=2.10
  - laszip
  - laz-perf
  - libtiff
  - hdf5
  - highfive
  - sqlite
  - sqlitecpp
  - nlohmann_json
  - xxhash
  # Command line
  - cli11
  - indicators
