# ./run package conda
package:
  name: hiclens
  version: 0.1.0

source:
  - path: ../..
  # QCustomPlot is not on conda-forge; ./run has unpacked it.
  - path: ../../.deps/qcustomplot
    target_directory: qcustomplot
    use_gitignore: false
  # Likewise the wheels with genes, bands and CpG.
  - path: ../../.deps/annotation
    target_directory: annotation
    use_gitignore: false

build:
  script:
    - cmake -S . -B build -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$PREFIX"
      -DCMAKE_PREFIX_PATH="$PREFIX" -DQCUSTOMPLOT_DIR="$SRC_DIR/qcustomplot" -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=BOTH
      -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=BOTH -DANNOTATION_DIR="$SRC_DIR/annotation"
    - cmake --build build --parallel $CPU_COUNT --target programs
    - cmake --install build --strip

requirements:
  build:
    - cxx-compiler
    - cmake >=3.28
    - ninja
  host:
    - qt6-main >=6.8
    - vtk >=9.4
    - libtorch * cpu_generic*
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
    - if: linux
      then: libgl-devel
  run:
    - fonts-conda-forge
    - if: linux
      then: [libgcc, libstdcxx]

tests:
  - script:
      - hiclens --version
      - hiclens-cli simulate --cells 3 -o cells.scool
      - hiclens-cli enhance cells.scool --resolution 40kb -o enhanced.scool
      - grep -q Satb2 "$PREFIX/share/hiclens/annotation/mm10/genes.bed"

about:
  summary: View, enhance and compare single-cell Hi-C
  license: GPL-3.0-or-later
  license_file: LICENSE
