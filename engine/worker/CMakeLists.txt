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

target_compile_definitions(mulbench_worker PRIVATE
  MULBENCH_VERSION="${PROJECT_VERSION}"
  MULBENCH_PLUGIN_FOLDER="${MULBENCH_PLUGIN_FOLDER}"
  MULBENCH_PLUGIN_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")
