mulbench_add_study(modexp FOLDERS lesson ENGINE avr LIBRARIES mulbench_avr_firmware mulbench_cpu)
target_sources(modexp PRIVATE avr/avr_target.cpp avr/job.cpp avr/method_job.cpp avr/tuned_job.cpp)

if(MULBENCH_CPU)
  include(cpu/Sources.cmake)
else()
  target_sources(modexp PRIVATE cpu/absent.cpp)
endif()

# One program for each method, so that its size is that method's flash.
set(avr_optimisation -O2)
set(files classical morita_yang montgomery montgomery_cm dr dr_cm barrett dr_horner dr_cm_horner)
set(classes Classical MoritaYang Montgomery MontgomeryCm DiminishedRadixFigure4 DiminishedRadixCm Barrett
  DiminishedRadix DiminishedRadixCmHorner)
foreach(file class IN ZIP_LISTS files classes)
  mulbench_embed_firmware(modexp ${file}_elf MCU atmega128 NAMESPACE mulbench::modexp
    SOURCES avr/firmware.cpp ENTRIES mulbench_modexp FLAGS ${avr_optimisation} -DMULBENCH_METHOD=${class})
endforeach()
mulbench_embed_firmware(modexp tuned_elf MCU atmega128 NAMESPACE mulbench::modexp
  SOURCES avr/tuned_firmware.cpp avr/tuned_rows.S ENTRIES mulbench_modexp FLAGS ${avr_optimisation})
set_property(SOURCE avr/avr_target.cpp PROPERTY COMPILE_DEFINITIONS
  "MULBENCH_AVR_COMPILER=\"${MULBENCH_AVR_COMPILER} ${avr_optimisation}\"")
