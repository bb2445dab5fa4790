# Everything that building and testing needs, from conda-forge. ./run adds the LibTorch build that
# suits the machine, and what only Linux needs.
name: hiclens
dependencies:
  - cxx-compiler
  - cmake >=3.28
  - ninja
  - ccache
  - qt6-main >=6.8
  - vtk >=9.4
  - hdf5 >=1.14
  - highfive >=3
  - eigen >=5
  - libboost-devel
  - libblas
  - liblapack
  - cli11
  - nlohmann_json
  - libdeflate
  - zlib-ng
  - libzip
  - liblzf
  - pugixml
  - icu
  - openssl
  - fonts-conda-forge
