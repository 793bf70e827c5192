# Builds each system's packages, and tries them away from the build.
name: Packages

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: packages-${{ github.ref }}
  cancel-in-progress: true

jobs:
  debian:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: scripts/package
      - name: Install the package and run it
        run: |
          apt-get install -qy ./build/packages/*.deb
          rm -rf build/release
          mulbench doctor
          mulbench run multiprecision bits=160
          mulbench export last -o "$RUNNER_TEMP/chart.png"
      - uses: actions/upload-artifact@v4
        with:
          name: mulbench-debian-12
          path: build/packages/*
          if-no-files-found: error

  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - name: Trust the tap that has avr-gcc
        run: if brew commands | grep -qx trust; then brew trust osx-cross/avr; fi
      - run: scripts/package
      - name: Install the application and run it
        run: |
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/image" build/packages/*.dmg
          ditto "$RUNNER_TEMP/image/mulbench.app" "$RUNNER_TEMP/곱셈 lab/mulbench.app"
          hdiutil detach "$RUNNER_TEMP/image"
          rm -rf build/release
          cd "$RUNNER_TEMP/곱셈 lab"
          mulbench=mulbench.app/Contents/MacOS/mulbench
          DYLD_PRINT_LIBRARIES=1 "$mulbench" doctor 2>loaded.txt
          "$mulbench" run multiprecision bits=160
          DYLD_PRINT_LIBRARIES=1 "$mulbench" export last -o chart.png 2>>loaded.txt
          if grep -E '/(Cellar|opt)/' loaded.txt; then
            echo "The application loads these from Homebrew."
            exit 1
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: mulbench-${{ matrix.runner }}
          path: build/packages/*
          if-no-files-found: error

  windows:
    runs-on: windows-2022
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          update: true
          install: mingw-w64-ucrt-x86_64-nsis
      - run: scripts/package
        shell: msys2 {0}
      - name: Install the application and run it without MSYS2
        shell: pwsh
        run: |
          $ErrorActionPreference = 'Stop'
          $PSNativeCommandUseErrorActionPreference = $true
          $folder = "$env:RUNNER_TEMP\곱셈 lab"
          Start-Process -Wait (Get-Item build\packages\*.exe) -ArgumentList "/S /D=$folder"
          $env:PATH = "$env:SystemRoot\System32"
          & "$folder\bin\mulbench.exe" doctor
          & "$folder\bin\mulbench.exe" run multiprecision bits=160
          & "$folder\bin\mulbench.exe" export last -o "$folder\chart.png"
      - uses: actions/upload-artifact@v4
        with:
          name: mulbench-windows
          path: build/packages/*
          if-no-files-found: error
