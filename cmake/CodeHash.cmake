# Run by the build. Writes to OUTPUT, as a C++ string, one hash of the text SETTINGS and of the FILES.
set(hashes "${SETTINGS}")
foreach(file IN LISTS FILES)
  file(SHA256 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
file(WRITE ${OUTPUT} "\"${hash}\"\n")
