# cmake -DSOURCE=tree -DBUILD=folder -DBUNDLE=folder -P Bundle.cmake
# Copies the worker, the plugins and their libraries into BUNDLE, with the plans that its `check` runs.
cmake_minimum_required(VERSION 3.22)

cmake_path(ABSOLUTE_PATH BUNDLE)
file(GLOB present ${BUNDLE}/*)
if(present AND NOT EXISTS ${BUNDLE}/bin/mulbench-worker)
  message(FATAL_ERROR "${BUNDLE} holds other files. Name a new or empty folder, or an earlier bundle.")
endif()

file(GLOB plugins ${BUILD}/lib/mulbench/plugins/*)
file(REMOVE_RECURSE ${BUNDLE}/libexec)
file(REMOVE ${BUNDLE}/bin/mulbench-worker ${BUNDLE}/worker)
file(GLOB earlier ${BUNDLE}/lib/*.so* ${BUNDLE}/lib/c/* ${BUNDLE}/lib/system/*)
if(earlier)
  file(REMOVE ${earlier})
endif()
file(COPY ${BUILD}/bin/mulbench-worker DESTINATION ${BUNDLE}/libexec)
file(COPY ${plugins} DESTINATION ${BUNDLE}/lib/mulbench/plugins)
file(COPY ${SOURCE}/resources/bundle/ ${SOURCE}/plugins/x25519/rfc7748.txt ${SOURCE}/LICENSE DESTINATION ${BUNDLE})

# The GPU libraries belong with the driver. bin/mulbench-worker chooses among the others.
file(GET_RUNTIME_DEPENDENCIES
  EXECUTABLES ${BUILD}/bin/mulbench-worker MODULES ${plugins}
  PRE_EXCLUDE_REGEXES "^lib(cuda|OpenCL)\\.so"
  RESOLVED_DEPENDENCIES_VAR libraries)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  set(folder lib)
  if(name MATCHES "^ld-")
    set(folder libexec)  # the worker finds its plugins from the program that the system started
  elseif(name MATCHES "^lib[cm]\\.so")
    set(folder lib/c)
    # A driver may ask for these, and they must match the C library.
    cmake_path(GET library PARENT_PATH home)
    file(GLOB parts ${home}/libdl.so.2 ${home}/libpthread.so.0 ${home}/librt.so.1)
    file(COPY ${parts} DESTINATION ${BUNDLE}/${folder} FOLLOW_SYMLINK_CHAIN)
  elseif(name MATCHES "^lib(stdc\\+\\+|gcc_s|elf|z|zstd)\\.so")
    set(folder lib/system)
  endif()
  file(REAL_PATH ${library} library)
  file(MAKE_DIRECTORY ${BUNDLE}/${folder})
  file(COPY_FILE ${library} ${BUNDLE}/${folder}/${name})
endforeach()

# `check` takes a folder's plans in the order of their names, so the last are those that a slow card leaves out.
function(write_plan folder name)
  file(MAKE_DIRECTORY ${BUNDLE}/plans/${folder})
  execute_process(COMMAND ${BUILD}/bin/mulbench plan ${ARGN} -o ${BUNDLE}/plans/${folder}/${name}.jsonl
    COMMAND_ERROR_IS_FATAL ANY)
endfunction()
set(tuned multiprecision strategy=tuned bits=256,1024,2048,4096,8192)
write_plan(cuda 1-thesis --paper gpgpu-thesis)
write_plan(cuda 2-sizes ${tuned} target=cuda operation=square,multiply,montgomery)
write_plan(cuda 3-products multiprecision target=cuda operation=multiply bits=1024 threads=1024..262144:x4)
write_plan(cuda 4-montgomery multiprecision target=cuda operation=montgomery)
write_plan(cuda 5-x25519 ${SOURCE}/resources/sweeps/x25519-gpu-threads.toml)
write_plan(cuda 6-dynamic x25519 target=cuda strategy=four-lane,dynamic threads=1024,65536)
write_plan(cuda 7-transfers ${tuned} target=cuda,cpu operation=multiply)
write_plan(opencl 1-x25519 x25519 target=opencl threads=4096,65536)
write_plan(opencl 2-products multiprecision target=opencl operation=multiply threads=65536)
foreach(target cuda opencl)
  write_plan(small-${target} 1-x25519 x25519 target=${target} threads=20 batch=2 --inputs 8)
  write_plan(small-${target} 2-products multiprecision target=${target} operation=multiply threads=32 --inputs 64)
endforeach()
write_plan(cpu x25519 ${SOURCE}/resources/sweeps/x25519-cpu.toml)
