# Finds the optional GPU toolchains, and sets MULBENCH_HAVE_CUDA and MULBENCH_HAVE_OPENCL for every folder.
# nvcc is called directly, because CMake 3.25's own CUDA support fails with CUDA 13.
include_guard(GLOBAL)

option(MULBENCH_CUDA "Build the CUDA kernels if nvcc is found" ON)
option(MULBENCH_OPENCL "Build the OpenCL back end if its headers are found" ON)
set(MULBENCH_NVCC_FLAGS "" CACHE STRING "More options for nvcc, such as -ccbin g++-12")
set(MULBENCH_CUDA_KERNELS "" CACHE PATH "The folder that the target cuda_kernels made elsewhere, in place of nvcc")

# Sets `problem` to the reason if the toolkit cannot be used.
function(mulbench_find_cuda problem)
  if(WIN32)
    set(${problem} "nvcc does not work with MinGW; MULBENCH_CUDA_KERNELS can name kernels built elsewhere" PARENT_SCOPE)
    return()
  endif()
  find_program(MULBENCH_NVCC nvcc HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda /opt/cuda PATH_SUFFIXES bin)
  if(NOT MULBENCH_NVCC)
    set(${problem} "nvcc was not found" PARENT_SCOPE)
    return()
  endif()

  # The header must be this nvcc's own, so it is looked for again each time.
  file(REAL_PATH ${MULBENCH_NVCC} real_nvcc)
  cmake_path(GET real_nvcc PARENT_PATH bin)
  find_path(headers cuda.h NO_CACHE
    HINTS ${bin}/../include ${bin}/../targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include ${bin}/../targets/sbsa-linux/include)
  execute_process(COMMAND ${MULBENCH_NVCC} --version OUTPUT_VARIABLE version ERROR_QUIET)
  execute_process(COMMAND ${MULBENCH_NVCC} --list-gpu-arch OUTPUT_VARIABLE listed ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+" architectures "${listed}")
  if(NOT headers OR NOT architectures OR NOT version MATCHES "V([0-9]+\\.[0-9.]+)")
    set(${problem} "${MULBENCH_NVCC} does not run, or has no cuda.h" PARENT_SCOPE)
    return()
  endif()
  set(MULBENCH_NVCC_VERSION ${CMAKE_MATCH_1} CACHE INTERNAL "")
  set(MULBENCH_CUDA_INCLUDE_DIR ${headers} CACHE INTERNAL "")

  # PTX for the oldest architecture runs on all later ones. The static metrics are for sm_90.
  list(SORT architectures COMPARE NATURAL)
  list(GET architectures 0 oldest)
  set(MULBENCH_PTX_ARCHITECTURE ${oldest} CACHE INTERNAL "")
  # Machine code also runs on the later cards of its generation: sm_80's on sm_86 and sm_89.
  list(FILTER architectures INCLUDE REGEX "^(61|70|75|80|90|100|120)$")
  list(JOIN architectures " " common)
  set(MULBENCH_CUDA_ARCHITECTURES "${common}" CACHE INTERNAL "")
  if(90 IN_LIST architectures)
    set(MULBENCH_SASS_ARCHITECTURE 90 CACHE INTERNAL "")
  else()
    set(MULBENCH_SASS_ARCHITECTURE 0 CACHE INTERNAL "")
  endif()

  # nvcc refuses a host compiler that is newer than itself. That must not stop the rest of the build.
  set(toolchain "${real_nvcc} ${MULBENCH_NVCC_VERSION} ${MULBENCH_NVCC_FLAGS}")
  if(NOT toolchain STREQUAL MULBENCH_WORKING_NVCC)
    separate_arguments(flags UNIX_COMMAND "${MULBENCH_NVCC_FLAGS}")
    set(trial ${PROJECT_BINARY_DIR}/CMakeFiles/nvcc_trial)
    file(WRITE ${trial}.cu "__global__ void trial() {}\n")
    execute_process(COMMAND ${MULBENCH_NVCC} ${flags} -ptx ${trial}.cu -o ${trial}.ptx
      RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT status EQUAL 0)
      message(WARNING "nvcc cannot compile; MULBENCH_NVCC_FLAGS can name another host compiler.\n${output}")
      set(${problem} "nvcc cannot compile" PARENT_SCOPE)
      return()
    endif()
    set(MULBENCH_WORKING_NVCC "${toolchain}" CACHE INTERNAL "")
  endif()
  set(${problem} "" PARENT_SCOPE)
endfunction()

# Sets `value` from NAME.json among the kernels that were built elsewhere.
function(mulbench_read_kernel_fact value name key)
  set(file ${MULBENCH_CUDA_KERNELS}/${name}.json)
  if(NOT EXISTS ${file})
    message(FATAL_ERROR "${file} is missing. MULBENCH_CUDA_KERNELS must name a copy of the folder cuda-kernels, "
      "which the target cuda_kernels makes on a machine with nvcc.")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} facts)
  string(JSON fact GET "${facts}" ${key})
  set(${value} ${fact} PARENT_SCOPE)
endfunction()

set(cuda_problem "MULBENCH_CUDA is off")
if(MULBENCH_CUDA AND MULBENCH_CUDA_KERNELS)
  foreach(key NVCC_VERSION PTX_ARCHITECTURE SASS_ARCHITECTURE)
    mulbench_read_kernel_fact(fact kernels ${key})
    set(MULBENCH_${key} ${fact} CACHE INTERNAL "")
  endforeach()
  set(MULBENCH_CUDA_INCLUDE_DIR ${MULBENCH_CUDA_KERNELS} CACHE INTERNAL "")
  set(cuda_problem "")
elseif(MULBENCH_CUDA)
  mulbench_find_cuda(cuda_problem)
endif()
if(cuda_problem)
  set(MULBENCH_HAVE_CUDA OFF CACHE INTERNAL "")
  message(STATUS "Building without CUDA: ${cuda_problem}")
else()
  set(MULBENCH_HAVE_CUDA ON CACHE INTERNAL "")
  message(STATUS "Building with CUDA ${MULBENCH_NVCC_VERSION}, for sm_${MULBENCH_PTX_ARCHITECTURE} and later")
endif()

find_path(MULBENCH_OPENCL_INCLUDE_DIR CL/cl.h)
if(MULBENCH_OPENCL AND MULBENCH_OPENCL_INCLUDE_DIR)
  set(MULBENCH_HAVE_OPENCL ON CACHE INTERNAL "")
else()
  set(MULBENCH_HAVE_OPENCL OFF CACHE INTERNAL "")
  message(STATUS "Building without OpenCL: MULBENCH_OPENCL is off, or CL/cl.h was not found")
endif()

# Sets `result` to the text of `file` with each `#include "NAME"` replaced by that file, and `files` to all
# that were read.
function(mulbench_flatten_includes file result files)
  file(READ ${file} text)
  set(all_read ${file})
  cmake_path(GET file PARENT_PATH folder)
  string(REGEX MATCHALL "#include \"[^\"]+\"" directives "${text}")
  foreach(directive IN LISTS directives)
    string(REGEX REPLACE "#include \"(.+)\"" "\\1" name "${directive}")
    cmake_path(ABSOLUTE_PATH name BASE_DIRECTORY ${folder} OUTPUT_VARIABLE path)
    if(name MATCHES "^engine/")
      set(path ${PROJECT_SOURCE_DIR}/${name})
    endif()
    mulbench_flatten_includes(${path} included read)
    string(REPLACE "${directive}" "// ---- ${name}\n${included}" text "${text}")
    list(APPEND all_read ${read})
  endforeach()
  set(${result} "${text}" PARENT_SCOPE)
  set(${files} ${all_read} PARENT_SCOPE)
endfunction()

# Adds a study's kernels to the target cuda_kernels, which gathers all that a build with MULBENCH_CUDA_KERNELS needs.
function(mulbench_export_kernels target source_hash)
  set(compiled ${CMAKE_CURRENT_BINARY_DIR}/compiled)
  file(CONFIGURE OUTPUT ${compiled}/kernels.json CONTENT [[{
  "NVCC_VERSION": "@MULBENCH_NVCC_VERSION@",
  "PTX_ARCHITECTURE": @MULBENCH_PTX_ARCHITECTURE@,
  "SASS_ARCHITECTURE": @MULBENCH_SASS_ARCHITECTURE@
}
]] @ONLY)
  file(CONFIGURE OUTPUT ${compiled}/${target}.json CONTENT "{\"SOURCE_HASH\": \"@source_hash@\"}\n" @ONLY)
  set(folder ${PROJECT_BINARY_DIR}/cuda-kernels)
  add_custom_target(${target}_cuda_kernels
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${ARGN} ${MULBENCH_CUDA_INCLUDE_DIR}/cuda.h ${compiled}/kernels.json
      ${compiled}/${target}.json ${folder}
    COMMENT "Gathering the CUDA kernels of ${target} in ${folder}" VERBATIM)
  add_dependencies(${target}_cuda_kernels ${target})
  if(NOT TARGET cuda_kernels)
    add_custom_target(cuda_kernels)
  endif()
  add_dependencies(cuda_kernels ${target}_cuda_kernels)
endfunction()

# Embeds one source for both kinds of device, by defining two functions in NAMESPACE:
#   std::string_view opencl_source();
#   std::vector<mulbench::gpu::CudaImage> cuda_images();  // one for each variant; none without CUDA
# A variant is the macros to define, with a space between them. PROBES is optional, and is compiled only
# to be measured. A variant with the macro LAUNCHES launches kernels itself, and is left for the driver to link.
function(mulbench_embed_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAMESPACE;SOURCE;PROBES" "VARIANTS")
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/compiled)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${arg_SOURCE})
  set(probes "")
  set(probes_text "")
  if(arg_PROBES)
    set(probes ${CMAKE_CURRENT_SOURCE_DIR}/${arg_PROBES})
    file(READ ${probes} probes_text)
  endif()

  mulbench_flatten_includes(${source} text sources)
  file(CONFIGURE OUTPUT ${folder}/source.cl CONTENT "@text@" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources} ${probes})
  string(SHA256 source_hash "${text} ${probes_text} ${arg_VARIANTS}")

  set(compiled_files "")
  set(embeds "MULBENCH_EMBED(${target}_source, \"${folder}/source.cl\")\n")
  set(images "")
  if(NOT MULBENCH_HAVE_CUDA)
    set(arg_VARIANTS "")
  elseif(MULBENCH_CUDA_KERNELS)
    mulbench_read_kernel_fact(their_hash ${target} SOURCE_HASH)
    if(NOT their_hash STREQUAL source_hash)
      message(FATAL_ERROR "The kernels in ${MULBENCH_CUDA_KERNELS} were compiled from other sources than these. "
        "Build the target cuda_kernels again, from this revision.")
    endif()
    set(kernel_folder ${MULBENCH_CUDA_KERNELS})
  else()
    set(kernel_folder ${folder})
  endif()
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CompileCuda.cmake)
  foreach(macros IN LISTS arg_VARIANTS)
    string(MAKE_C_IDENTIFIER "${macros}" name)
    string(TOLOWER ${name} name)
    set(outputs "")
    set(views "")
    foreach(kind fatbin report cubin)
      list(APPEND outputs ${kernel_folder}/${name}.${kind})
      string(APPEND embeds "MULBENCH_EMBED(${target}_${name}_${kind}, \"${kernel_folder}/${name}.${kind}\")\n")
      string(APPEND views ", ${target}_${name}_${kind}->text()")
    endforeach()
    if(NOT MULBENCH_CUDA_KERNELS)
      add_custom_command(OUTPUT ${outputs}
        COMMAND ${CMAKE_COMMAND} -DNVCC=${MULBENCH_NVCC} "-DFLAGS=${MULBENCH_NVCC_FLAGS}" "-DMACROS=${macros}"
          -DPTX=${MULBENCH_PTX_ARCHITECTURE} -DSASS=${MULBENCH_SASS_ARCHITECTURE}
          "-DARCHITECTURES=${MULBENCH_CUDA_ARCHITECTURES}" -DROOT=${PROJECT_SOURCE_DIR}
          -DSOURCE=${source} -DPROBES=${probes} -DOUTPUT=${folder}/${name} -P ${script}
        DEPENDS ${sources} ${probes} ${script} ${MULBENCH_NVCC}
        COMMENT "Compiling CUDA kernels: ${name}" VERBATIM)
    endif()
    list(APPEND compiled_files ${outputs})
    string(APPEND images "      {\"${macros}\", \"${MULBENCH_NVCC_VERSION}\", ${MULBENCH_PTX_ARCHITECTURE}, "
      "${MULBENCH_SASS_ARCHITECTURE}${views}},\n")
  endforeach()

  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded_kernels.cpp.in ${folder}/embedded_kernels.cpp @ONLY)
  target_sources(${target} PRIVATE ${folder}/embedded_kernels.cpp)
  set(embedded_files ${folder}/source.cl ${compiled_files})
  set_source_files_properties(${folder}/embedded_kernels.cpp PROPERTIES
    OBJECT_DEPENDS "${embedded_files}")
  if(compiled_files AND NOT MULBENCH_CUDA_KERNELS)
    mulbench_export_kernels(${target} ${source_hash} ${compiled_files})
  endif()
endfunction()
