# One libFuzzer program for each parser. They share the objects of the native tests, of which only the layers that
# parse report their coverage.
foreach(layer core graph formats)
  target_compile_options(${layer} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

add_library(fuzz_harness OBJECT harness.cpp)
get_target_property(tested_layers native_tests LINK_LIBRARIES)
foreach(parser pickle safetensors pt2 torchscript)
  add_executable(fuzz_${parser} ${parser}.cpp)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${parser} PRIVATE fuzz_harness ${tested_layers})
endforeach()
