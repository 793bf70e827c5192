# A build step of mulbench_embed_kernels(). It compiles one variant into OUTPUT.fatbin, keeps what ptxas said
# about it in OUTPUT.report, and compiles its probes into OUTPUT.cubin.
separate_arguments(flags UNIX_COMMAND "${FLAGS}")
separate_arguments(macros UNIX_COMMAND "${MACROS}")
list(TRANSFORM macros PREPEND -D)

function(run_nvcc)
  execute_process(COMMAND ${NVCC} ${flags} ${macros} -I${ROOT} -Wno-deprecated-gpu-targets ${ARGN}
    RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "nvcc failed (${status}):\n${output}")
  endif()
  set(report "${output}" PARENT_SCOPE)
endfunction()

# The machine code is made from the very PTX that is shipped, so a test of the one says most about the other.
string(REGEX REPLACE " *([0-9]+)" ",sm_\\1" codes "${ARCHITECTURES}")
string(PREPEND codes compute_${PTX})
if(MACROS MATCHES "LAUNCHES")
  list(APPEND flags -rdc=true)
endif()
if(SASS AND PROBES AND NOT MACROS MATCHES "LAUNCHES")
  run_nvcc(-cubin -arch=compute_${PTX} -code=sm_${SASS} ${PROBES} -o ${OUTPUT}.cubin)
else()
  file(WRITE ${OUTPUT}.cubin "")
endif()

# Not compressed, so that the PTX and the machine code can be read back without NVIDIA's tools.
run_nvcc(-fatbin -Xfatbin -compress=false -Xptxas -v -arch=compute_${PTX} -code=${codes}
  ${SOURCE} -o ${OUTPUT}.fatbin)
file(WRITE ${OUTPUT}.report "${report}")
