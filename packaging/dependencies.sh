# shellcheck shell=bash
# Sourced by ./run, which sets $root. Each install_* function returns at once if its part is current.

deps=$root/.deps
# conda-forge's compiler fails in a path with a space, so .deps is then a link to the user's cache.
if [[ $root == *" "* ]]; then
  deps=${XDG_CACHE_HOME:-$HOME/.cache}/hiclens/deps-$(cksum <<<"$root" | cut -d' ' -f1)
  mkdir -p "$deps"
  [[ -L $root/.deps ]] || rm -rf "$root/.deps"
  ln -sfn "$deps" "$root/.deps"
fi

say() { printf '%s\n' "$*" >&2; }

find_conda() {
  local tool platform
  for tool in micromamba mamba conda "$deps/micromamba"; do
    if command -v "$tool"; then return; fi
  done
  case $(uname -s)-$(uname -m) in
    Linux-x86_64) platform=linux-64 ;;
    Linux-aarch64) platform=linux-aarch64 ;;
    Darwin-x86_64) platform=osx-64 ;;
    Darwin-arm64) platform=osx-arm64 ;;
    *) say "HiCLens builds on Linux and macOS." && return 1 ;;
  esac
  say "Fetching micromamba…"
  download "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform" \
    "$deps/micromamba" || return
  chmod +x "$deps/micromamba"
  echo "$deps/micromamba"
}

download() {
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --output "$2.part" "$1"
  else
    wget --quiet --output-document "$2.part" "$1"
  fi && mv "$2.part" "$2" && return
  say "$1 cannot be downloaded. Check the network connection, and run this again."
  return 1
}

# is_current FOLDER TEXT: was FOLDER installed from exactly this list?
is_current() { [[ -f $1/.installed && $(<"$1/.installed") == "$2" ]]; }

# create_environment FOLDER PACKAGE…
create_environment() {
  local folder=$1 conda
  shift
  conda=$(find_conda)
  rm -rf "$folder"
  "$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" >&2
  printf '%s' "$*" >"$folder/.installed"
}

install_libraries() {
  local packages=() line torch=${HICLENS_TORCH:-}
  while read -r line; do packages+=("$line"); done < <(sed -n 's/^  - //p' "$root/packaging/environment.yml")
  if [[ -z $torch && -f $deps/env/.installed ]]; then
    # A cluster's login node and its GPU nodes share one checkout, so the first choice stays.
    if grep -q cuda "$deps/env/.installed"; then torch=cuda; else torch=cpu; fi
  elif [[ -z $torch ]] && nvidia-smi --list-gpus 2>/dev/null | grep -q '^GPU'; then
    torch=cuda
  fi
  if [[ $torch == cuda ]]; then packages+=("libtorch=*=cuda*"); else packages+=("libtorch=*=cpu_generic*"); fi
  if [[ $(uname -s) == Linux ]]; then packages+=(libgl-devel xorg-xvfb-server); fi
  is_current "$deps/env" "${packages[*]}" && return
  say "Installing the compiler and libraries into .deps/ (once, a few minutes)…"
  rm -f "$root/build/build.ninja" "$root/build/CMakeCache.txt"
  create_environment "$deps/env" "${packages[@]}"
}

# QCustomPlot is not on conda-forge. Debian's build is unpacked where there is one, else the
# makers' source release, which CMake then compiles.
install_qcustomplot() {
  local folder=$deps/qcustomplot package
  is_current "$folder" 2.1 && return
  rm -rf "$folder"
  mkdir -p "$folder"
  if (cd "$folder" && apt-get download -qq libqcustomplot-dev libqcustomplot2.1-qt6) 2>/dev/null; then
    for package in "$folder"/*.deb; do dpkg -x "$package" "$folder"; done
  else
    download https://www.qcustomplot.com/release/2.1.1/QCustomPlot-source.tar.gz "$folder/source.tar.gz"
    tar -xzf "$folder/source.tar.gz" -C "$folder" --strip-components=1
  fi
  printf 2.1 >"$folder/.installed"
}

# The wheels that hold genes, bands and CpG. pip checks their hashes.
install_annotation() {
  local folder=$deps/annotation list=$root/packaging/annotation-requirements.txt wheel
  is_current "$folder" "$(<"$list")" && return
  say "Fetching genes, chromosome bands and CpG (once)…"
  rm -rf "$folder"
  in_environment python -m pip download --quiet --no-deps --only-binary :all: --require-hashes \
    --requirement "$list" --dest "$folder" >&2
  for wheel in "$folder"/*.whl; do
    (cd "$folder" && in_environment cmake -E tar xf "$wheel" && rm "$wheel")
  done
  printf '%s' "$(<"$list")" >"$folder/.installed"
}

install_build_tools() {
  mkdir -p "$deps"
  install_libraries
  install_qcustomplot
  install_annotation
}

# install_python FOLDER REQUIREMENTS [CONDA PACKAGE…]
install_python() {
  local wanted
  wanted="$(<"$2") ${*:3}"
  is_current "$1" "$wanted" && return
  say "Installing the Python tools of $(basename "$2") (once)…"
  mkdir -p "$deps"
  # cooltools is compiled as it is installed.
  install_libraries
  create_environment "$1" python=3.11 pip time "${@:3}"
  in_environment "$1/bin/python" -m pip install --quiet --root-user-action=ignore --requirement "$2" >&2
  printf '%s' "$wanted" >"$1/.installed"
}

install_peers() { install_python "$deps/peers" "$root/tests/peers/requirements.txt" "pytorch=*=cpu_generic*"; }

# scHiCluster, MAGIC and hicrep need old libraries. scHiCluster's imputation does without the R that its
# other commands need.
install_imputation_peers() {
  install_python "$deps/imputers" "$root/tests/peers/imputation-requirements.txt"
  "$deps/imputers/bin/python" -m pip install --quiet --root-user-action=ignore --no-deps schicluster==1.3.2 >&2
}

install_clang() {
  local packages=(clang-tools=22 clangxx=22 compiler-rt=22)
  is_current "$deps/clang" "${packages[*]}" || create_environment "$deps/clang" "${packages[@]}"
}

# Its C++ compiler brings the headers of Windows and macOS.
install_zig() {
  local package=ziglang==0.17.1
  is_current "$deps/zig" "$package" && return
  rm -rf "$deps/zig"
  in_environment python -m pip install --quiet --root-user-action=ignore --target "$deps/zig" "$package" >&2
  printf '%s' "$package" >"$deps/zig/.installed"
}

install_packaging_tools() {
  local packages=(patchelf jq pigz rattler-build)
  is_current "$deps/packaging" "${packages[*]}" || create_environment "$deps/packaging" "${packages[@]}"
}

in_environment() {
  env -u CFLAGS -u CXXFLAGS -u CPPFLAGS -u LDFLAGS CONDA_PREFIX="$deps/env" PATH="$deps/env/bin:$PATH" \
    CC=cc CXX=c++ CCACHE_DIR="${CCACHE_DIR:-$deps/ccache}" "$@"
}
