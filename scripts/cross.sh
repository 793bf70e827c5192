# shellcheck shell=bash
# What the checks for other systems share. Source it after common.sh.

left_out=()
reasons=()

# leave_out REASON PATTERN...
leave_out() {
  local reason=$1 pattern
  shift
  for pattern in "$@"; do
    left_out+=("$pattern")
    reasons+=("$reason")
  done
}

leave_out_cuda() {
  leave_out "$1" engine/gpu/cuda_device.cpp 'tests/support/cuda_stand_in/*' 'tests/plugins/x25519/cuda/*' \
    tests/plugins/multiprecision/cuda_test.cpp
}

leave_out "compiled for the AVR" '*firmware.cpp' 'plugins/rainbow/avr/firmware/*'
leave_out "a test builds it against the installed package" 'tests/engine/released/*'
leave_out "a user's library, which the manual's commands build" 'tests/app/manual/*'
leave_out "run under this machine's Valgrind" 'tests/plugins/secrets/*'

# build_for FOLDER CMAKE_OPTION...
# Goes on after an error, so that one run shows them all. Another run checks only what failed or has changed.
# shellcheck disable=SC2154 # common.sh sets root
build_for() {
  configure "$1" release -DCMAKE_BUILD_TYPE=None -DMULBENCH_WERROR=ON \
    -DCMAKE_PROJECT_INCLUDE="$root/tests/platforms/DebianHeaders.cmake" "${@:2}"
  ninja -C "build/$1" -j "$(job_count)" -k 0
}

# account_for_files FOLDER
# Names each source that the build did not check, and fails if no leave_out gives the reason.
account_for_files() {
  local inputs file index checked=0 status=0
  inputs=$(ninja -C "build/$1" -t commands all)
  while read -r file; do
    if [[ $inputs == *"/$file"* ]]; then
      checked=$((checked + 1))
      continue
    fi
    for index in "${!left_out[@]}"; do
      # shellcheck disable=SC2053 # it is a pattern
      if [[ $file == ${left_out[index]} ]]; then
        say "left out $file: ${reasons[index]}"
        continue 2
      fi
    done
    say "$file was not checked, for no known reason"
    status=1
  done < <(git ls-files '*.cpp')
  say "checked $checked files"
  return "$status"
}
