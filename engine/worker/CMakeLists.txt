mulbench_add_library(mulbench_worker
  machine_facts.cpp measure.cpp memory_guard.cpp plugins.cpp worker.cpp ${MULBENCH_SYSTEM_FILE})
target_link_libraries(mulbench_worker PUBLIC mulbench_core Threads::Threads PRIVATE ${CMAKE_DL_LIBS})
if(WIN32)
  target_link_libraries(mulbench_worker PRIVATE ntdll powrprof)
elseif(APPLE)
  target_sources(mulbench_worker PRIVATE system_macos.cpp)
else()
  target_sources(mulbench_worker PRIVATE system_linux.cpp)
endif()

add_executable(mulbench-worker main.cpp)
mulbench_use_utf8(mulbench-worker)
target_link_libraries(mulbench-worker PRIVATE mulbench_worker)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" flags)
target_compile_definitions(mulbench_worker PRIVATE
  MULBENCH_VERSION="${PROJECT_VERSION}"
  MULBENCH_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
  MULBENCH_FLAGS="${flags}"
  MULBENCH_PLUGIN_FOLDER="${MULBENCH_PLUGIN_FOLDER}"
  MULBENCH_PLUGIN_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")
