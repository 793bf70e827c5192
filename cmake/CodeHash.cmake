# Run by the build, for mulbench_record_build(). Writes to OUTPUT a header with the COMPILER, its FLAGS, and one hash
# of the text SETTINGS and of the FILES.
set(hashes "${SETTINGS}")
foreach(file IN LISTS FILES)
  file(SHA256 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
string(REGEX REPLACE "[ ;]+" " " FLAGS "${FLAGS}")
string(REGEX REPLACE " (-W[^ ,]+|--include=[^ ]+)" "" FLAGS " ${FLAGS} ")
string(STRIP "${FLAGS}" FLAGS)
file(WRITE ${OUTPUT} "#define ${MACRO} {\"${hash}\", \"${COMPILER}\", R\"flags(${FLAGS})flags\"}\n")
