# The chip's programs. Paths are from the study's folder.
target_include_directories(rainbow PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

set(optimisation -O2)
set_property(SOURCE avr/chip_machine.cpp PROPERTY COMPILE_DEFINITIONS
  "MULBENCH_AVR_COMPILER=\"${MULBENCH_AVR_COMPILER} ${optimisation}\"")

set(firmware ${CMAKE_CURRENT_LIST_DIR}/firmware)
set(programs)

# One program for the current `vinegar` and `oil`. flash.cpp works out the same names.
function(rainbow_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS;DEPENDS")
  string(TOLOWER ${name} name)
  list(PREPEND arg_SOURCES start.S sha256.S main.cpp)
  list(TRANSFORM arg_SOURCES PREPEND ${firmware}/)
  mulbench_embed_firmware(rainbow ${name}
    MCU atxmega256a3bu NAMESPACE mulbench::rainbow ENTRIES reset SOURCES ${arg_SOURCES} DEPENDS ${arg_DEPENDS}
    FLAGS ${optimisation} -DRAINBOW_VINEGAR=${vinegar} -DRAINBOW_OIL=${oil} ${arg_FLAGS})
  set(programs "${programs}RAINBOW_PROGRAM(${name})\n" PARENT_SCOPE)
endfunction()

set(sets ic small)
set(vinegars 40 12)
set(oils 24 8)
foreach(set vinegar oil IN ZIP_LISTS sets vinegars oils)
  foreach(strategy Subfield Full_Table Log_Table)
    string(REPLACE _ "" class ${strategy})
    set(field -DRAINBOW_FIELD=${class})
    rainbow_add_program(sign_${set}_${strategy} FLAGS ${field} -DRAINBOW_SIGN)
    foreach(layout Triangular Packed By_Monomial)
      string(REPLACE _ "" enumerator ${layout})
      rainbow_add_program(verify_${set}_${strategy}_${layout} FLAGS ${field} -DRAINBOW_LAYOUT=${enumerator})
    endforeach()
  endforeach()
  rainbow_add_program(sign_${set}_tuned SOURCES table_engine.S FLAGS -DRAINBOW_SIGN)
  rainbow_add_program(verify_${set}_tuned SOURCES sorted_map.S
    FLAGS -Wl,${firmware}/sorted_map.ld DEPENDS ${firmware}/sorted_map.ld)
endforeach()
file(CONFIGURE OUTPUT programs.inc CONTENT "${programs}")
