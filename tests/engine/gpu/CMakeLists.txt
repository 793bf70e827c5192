mulbench_add_test(gpu_test
  SOURCES cuda_image_test.cpp device_test.cpp launch_plan_test.cpp
  LIBRARIES mulbench_gpu)
set_property(SOURCE device_test.cpp PROPERTY COMPILE_DEFINITIONS
  MULBENCH_MATH_LIBRARY="$<IF:$<PLATFORM_ID:Windows>,ucrtbase.dll,$<IF:$<PLATFORM_ID:Darwin>,libSystem.dylib,libm.so.6>>")
