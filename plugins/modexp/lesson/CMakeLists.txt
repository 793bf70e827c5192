set(sources bits.cpp captions.cpp digits.cpp outline.cpp watched_run.cpp)
target_sources(modexp PRIVATE ${sources})
target_link_libraries(modexp PUBLIC mulbench_lesson)
# A few thousand steps on short integers are not worth the optimiser's time.
set_property(SOURCE ${sources} TARGET_DIRECTORY modexp PROPERTY COMPILE_OPTIONS -O0)
