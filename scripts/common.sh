# shellcheck shell=bash
# What the scripts share. It keeps to bash 3.2, which is what macOS has.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)

build_packages=(
  cmake g++ ninja-build pkg-config
  libcli11-dev libelf-dev libfmt-dev libicu-dev libsimavr-dev libsqlite3-dev libsqlitecpp-dev libssl-dev
  libtomlplusplus-dev nlohmann-json3-dev
  avr-libc binutils-avr gcc-avr libgmp-dev libsodium-dev ocl-icd-libopencl1 opencl-c-headers verilator zlib1g-dev
  fonts-dejavu-core libgl-dev libqcustomplot-dev qt6-base-dev qt6-qpa-plugins qt6-svg-dev
)
# With no X server to fall back on, Qt needs its Wayland plugin.
if [[ -n ${WAYLAND_DISPLAY:-} && -z ${DISPLAY:-} ]]; then
  build_packages+=(qt6-wayland)
fi
test_packages=(libgmock-dev libgtest-dev librapidcheck-dev opensta pocl-opencl-icd poppler-utils valgrind yosys)
lint_packages=(clang-format-19 clang-tidy-19 eslint flake8 git jq node-typescript shellcheck)

# cmake/Fetch.cmake fetches the libraries that these two lack.
homebrew_build_packages=(
  cmake ninja pkgconf
  cli11 fast_float fmt icu4c libelf nlohmann-json openssl@3 sqlite sqlitecpp tomlplusplus
  gmp libsodium opencl-headers osx-cross/avr/avr-gcc@9 verilator
  qtbase qtsvg
)
homebrew_test_packages=(googletest poppler yosys)
# Without their prefix, mingw-w64-ucrt-x86_64-.
msys2_build_packages=(
  cmake gcc ninja pkgconf
  cli11 fmt icu libelf nlohmann-json openssl sqlite3 tomlplusplus
  avr-binutils avr-gcc avr-libc gmp libsodium opencl-headers verilator
  qt6-base qt6-svg
)
msys2_test_packages=(gtest poppler yosys)

# The CMake preset that `release` stands for here.
case $(uname -s) in
  Darwin) system_preset=macos ;;
  MINGW* | MSYS*) system_preset=windows ;;
  *) system_preset=release ;;
esac

say() {
  printf 'mulbench: %s\n' "$*" >&2
}

have() {
  command -v "$1" >/dev/null
}

cores() {
  nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

# In bytes. A container's limit can be far below what /proc/meminfo says.
free_memory() {
  local bytes limit
  if [[ -r /proc/meminfo ]]; then
    bytes=$(($(awk '/^Mem(Free|Available):/ { free = $2 } END { print free }' /proc/meminfo) * 1024))
  else
    bytes=$(sysctl -n hw.memsize 2>/dev/null || echo 0)
  fi
  limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null || true)
  if [[ $limit =~ ^[0-9]+$ ]] && ((limit < bytes)); then
    bytes=$limit
  fi
  echo "$bytes"
}

# One job for each core, as long as each can have the 1.5 GB that a file with Qt and JSON may take.
job_count() {
  local jobs fit
  jobs=$(cores)
  fit=$(($(free_memory) / (1536 * 1024 * 1024)))
  jobs=$((fit < jobs ? fit : jobs))
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((jobs > 1 ? jobs : 1))}"
}

# set_up_step COMMAND...
# Runs one step at a time across all the scripts, at the top of the tree. Standard input and output belong
# to mulbench, so the step gets neither.
set_up_step() {
  mkdir -p "$root/build"
  (
    cd "$root" || exit
    if ! have flock; then
      perl -e 'open(my $lock, ">&=", 9) or die $!; flock($lock, 2) or die $!'
    elif ! flock --nonblock 9; then
      say "waiting for another build to finish"
      flock 9
    fi
    "$@"
  ) 9>"$root/build/.lock" </dev/null >&2
}

install_missing() {
  if ! have dpkg-query || ! have apt-get; then
    # A program that is already built shows that the build packages are here, but not the others.
    if [[ ! -x build/release/bin/mulbench ]] || (($# > ${#build_packages[@]})); then
      say "this is not Debian or Ubuntu; the build needs your system's equivalents of: $*"
    fi
    return
  fi

  local installed package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  installed=$(dpkg-query -W -f='${db:Status-Status}:${Package} ' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ " $installed" == *" installed:$package "* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if [[ $(id -u) != 0 ]]; then
    if ! have sudo; then
      say "there is no sudo here; if the build fails, run as root: apt-get install ${missing[*]}"
      return
    fi
    as_root=(sudo "${as_root[@]}")
  fi
  say "installing with apt-get: ${missing[*]}"
  # One broken third-party source fails the update, yet leaves the lists that matter usable.
  "${as_root[@]}" apt-get update -q 9>&- || say "apt-get update failed; trying the lists that it has"
  if ! "${as_root[@]}" apt-get install -qy --no-install-recommends -o DPkg::Lock::Timeout=300 \
    "${missing[@]}" 9>&-; then
    say "could not install: ${missing[*]}"
    return 1
  fi
}

# Homebrew 6 loads a tap's formulae only once the user trusts it, and takes a formula's full name for that consent.
# So ours are installed by their short names, and trusting is left to the user.
install_with_homebrew() {
  local installed package missing=() tap=osx-cross/avr from_tap=
  installed=$(brew list --formula -1)
  for package in "$@"; do
    if grep -qxF "${package##*/}" <<<"$installed"; then
      continue
    elif [[ $package == "$tap"/* ]]; then
      from_tap=${package##*/}
    else
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} > 0)); then
    say "installing with Homebrew: ${missing[*]}"
    brew install "${missing[@]}" 9>&-
  fi
  if [[ -n $from_tap ]] && ! { brew tap "$tap" 9>&- && brew install "$from_tap" 9>&-; }; then
    say "$from_tap comes from the tap $tap, which Homebrew does not maintain. If Homebrew refused it as"
    say "untrusted and you trust it, run 'brew trust $tap' and then this script again"
    return 1
  fi
}

install_with_pacman() {
  local package missing=()
  for package in $(pacman --deptest "${@/#/mingw-w64-ucrt-x86_64-}" || true); do
    missing+=("$package")
  done
  if ((${#missing[@]} > 0)); then
    say "installing with pacman: ${missing[*]}"
    pacman --sync --needed --noconfirm "${missing[@]}" 9>&-
  fi
}

need_on_macos() {
  local packages=("${homebrew_build_packages[@]}")
  [[ $1 == run ]] || packages+=("${homebrew_test_packages[@]}")
  if ! have brew; then
    say "install Homebrew first, from https://brew.sh"
    return 1
  fi
  HOMEBREW_PREFIX=$(brew --prefix)
  export HOMEBREW_PREFIX PATH="$PATH:$HOMEBREW_PREFIX/opt/avr-gcc@9/bin"
  set_up_step install_with_homebrew "${packages[@]}"
}

need_on_windows() {
  local packages=("${msys2_build_packages[@]}")
  [[ $1 == run ]] || packages+=("${msys2_test_packages[@]}")
  if [[ ${MSYSTEM:-} != UCRT64 ]] || ! have pacman; then
    say "run this in the UCRT64 shell of MSYS2, from https://www.msys2.org"
    return 1
  fi
  set_up_step install_with_pacman "${packages[@]}"
}

# need run|test|lint [PACKAGE...]
# Installs the packages of that job and of those before it, and any others named, which are Debian's.
need() {
  local job=$1
  shift
  if [[ $system_preset != release ]]; then
    [[ $job != lint ]] || set -- "${lint_packages[@]}" "$@"
    (($# == 0)) || say "this also needs your system's equivalents of: $*"
    "need_on_$system_preset" "$job"
    return
  fi
  case $job in
    run) set -- "${build_packages[@]}" "$@" ;;
    test) set -- "${build_packages[@]}" "${test_packages[@]}" "$@" ;;
    lint) set -- "${build_packages[@]}" "${test_packages[@]}" "${lint_packages[@]}" "$@" ;;
  esac
  set_up_step install_missing "$@"
  # Releases after Debian 12 keep the plugin that draws our icons in a package of its own.
  if have dpkg-query && ! compgen -G '/usr/lib/*/qt6/plugins/imageformats/libqsvg.so' >/dev/null; then
    set_up_step install_missing qt6-svg-plugins || true
  fi
  # Debian 13 has dropped this cell library. Without it, the tests of standard cells skip.
  if [[ $job != run ]] && apt-cache show qflow-tech-osu018 >/dev/null 2>&1; then
    set_up_step install_missing qflow-tech-osu018
  fi
}

# Whether build/FOLDER was configured to the end, and for this tree rather than one it was moved from.
is_configured() {
  local source
  [[ -f build/$1/build.ninja && -f build/$1/CMakeCache.txt ]] || return 1
  source=$(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "build/$1/CMakeCache.txt")
  [[ $source -ef $root ]]
}

# configure FOLDER PRESET [CMAKE_OPTION...]
configure() {
  local folder=$1 preset=$2
  shift 2
  [[ $preset != release ]] || preset=$system_preset
  is_configured "$folder" || rm -f "build/$folder/CMakeCache.txt" "build/$folder/build.ninja"
  cmake --preset "$preset" -B "build/$folder" "$@"
}

# compile FOLDER TARGET
# Prints nothing when the target is up to date.
compile() {
  if [[ $(ninja -C "build/$1" -n "$2" 2>&1) != *"no work to do"* ]]; then
    NINJA_STATUS='[%p %f/%t, %es] ' cmake --build "build/$1" --target "$2" --parallel "$(job_count)"
  fi
}

# build_everything FOLDER PRESET [CMAKE_OPTION...]
build_everything() {
  configure "$@" -DBUILD_TESTING=ON
  compile "$1" all
}

# run_tests PRESET [CTEST_OPTION...]
run_tests() {
  (cd "$root" && QT_QPA_PLATFORM=offscreen ctest -j "$(cores)" --preset "$@")
}
