# Run through `npm run build`, which provides the toolchain and generates build/generated first.
# With Emscripten this makes the wasm binaries; natively, the tests, under ASan and UBSan.
cmake_minimum_required(VERSION 4.4)
project(torch_wasm LANGUAGES CXX)

set(TW_LIBRARY_HEADERS "" CACHE PATH "A folder with only fmt, RapidJSON, doctest and Eigen")
set(TW_GENERATED ${PROJECT_SOURCE_DIR}/build/generated)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include_directories(cpp ${TW_GENERATED})
include_directories(SYSTEM ${TW_LIBRARY_HEADERS})
add_compile_definitions(FMT_OPTIMIZE_SIZE=2)
add_compile_options(
  -Wall -Wextra -Wmissing-prototypes -Werror -Wno-missing-field-initializers -Wno-pass-failed
  -fwrapv # Integer tensors wrap around, as in PyTorch.
  -fno-strict-aliasing # A storage may be viewed as any dtype.
  -fno-math-errno
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= -ffile-prefix-map=${TW_LIBRARY_HEADERS}/=)

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions -DNDEBUG -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES -Wno-version-check)
  set(TW_FOR_SPEED -O3)
  set(TW_BALANCED -O2 -fno-unroll-loops)
  set(TW_FOR_SIZE -Os)
else()
  set(TW_SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${TW_SANITIZERS} -gline-tables-only)
  add_link_options(${TW_SANITIZERS})
endif()

# One target for each folder, which may use only the folders listed before it.
function(add_layer name folder)
  cmake_parse_arguments(LAYER "" "" "OPTIONS;SOURCES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS cpp/${folder}/*.cpp)
  add_library(${name} OBJECT ${sources} ${LAYER_SOURCES})
  target_compile_options(${name} PRIVATE ${LAYER_OPTIONS})
endfunction()

file(GLOB operator_tables CONFIGURE_DEPENDS ${TW_GENERATED}/ops/*.cpp)
add_layer(kernels kernels OPTIONS ${TW_FOR_SPEED})
add_layer(core core OPTIONS ${TW_BALANCED})
add_layer(dispatch dispatch OPTIONS ${TW_BALANCED})
add_layer(ops ops OPTIONS ${TW_FOR_SIZE} SOURCES ${operator_tables})
add_layer(autograd autograd OPTIONS ${TW_FOR_SIZE} SOURCES ${TW_GENERATED}/autograd/formulas.cpp)
add_layer(graph graph OPTIONS ${TW_FOR_SIZE})
add_layer(formats formats OPTIONS ${TW_FOR_SIZE})
set(TW_ABOVE_KERNELS core dispatch ops autograd graph formats)

# Most of a small file's compile time is spent on these headers.
foreach(layer ops autograd graph)
  target_precompile_headers(${layer} PRIVATE cpp/dispatch/typed_call.h)
endforeach()

if(NOT EMSCRIPTEN)
  file(GLOB test_sources CONFIGURE_DEPENDS tests/cpp/*.cpp)
  add_executable(native_tests ${test_sources})
  target_link_libraries(native_tests PRIVATE kernels ${TW_ABOVE_KERNELS})
  add_subdirectory(tests/fuzz)
  return()
endif()

add_layer(kernels_relaxed kernels OPTIONS ${TW_FOR_SPEED} -mrelaxed-simd)
add_layer(bindings bindings OPTIONS ${TW_FOR_SIZE})

# Every call from JS passes through these.
set_source_files_properties(
  cpp/bindings/handles.cpp cpp/bindings/module.cpp cpp/bindings/wire.cpp cpp/ops/support/pointwise.cpp
  cpp/ops/support/strided_loop.cpp cpp/graph/executor.cpp cpp/ops/packed_layers.cpp cpp/ops/support/fusion.cpp
  PROPERTIES COMPILE_OPTIONS "${TW_BALANCED}" SKIP_PRECOMPILE_HEADERS ON)

# Lowering runs once for a method, and is mostly the copying and freeing of values, which is better not inlined.
file(GLOB script_sources CONFIGURE_DEPENDS cpp/formats/torchscript/*.cpp)
set_source_files_properties(${script_sources} PROPERTIES COMPILE_OPTIONS -Oz)

# It holds all of fmt's implementation, which no loop over elements calls.
set_source_files_properties(cpp/core/error.cpp PROPERTIES COMPILE_OPTIONS -Oz)

# An engine first runs code as it is, with nothing inlined, and this runs once.
set_source_files_properties(cpp/formats/json.cpp PROPERTIES COMPILE_OPTIONS "${TW_BALANCED}")

# Eigen's butterflies are complex products, which need no rescue of infinities: a transform spreads NaN anyway.
set_source_files_properties(cpp/ops/support/fourier_plan.cpp
  PROPERTIES COMPILE_OPTIONS "${TW_BALANCED};-fcx-limited-range" SKIP_PRECOMPILE_HEADERS ON)

set_source_files_properties(cpp/kernels/parallel.cpp PROPERTIES COMPILE_OPTIONS -matomics)

function(add_binary name kernels)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${kernels} ${TW_ABOVE_KERNELS} bindings embind)
  set_target_properties(${name} PROPERTIES OUTPUT_NAME module SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${name})
  target_link_options(${name} PRIVATE ${ARGN}
    -fwasm-exceptions -Wno-version-check --no-entry -sASSERTIONS=0 --js-library=${PROJECT_SOURCE_DIR}/cpp/bindings/direct_calls.js
    --js-library=${PROJECT_SOURCE_DIR}/cpp/bindings/entropy.js
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_TABLE_GROWTH
    -sIMPORTED_MEMORY -sINITIAL_MEMORY=16MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -sMEMORY_GROWTH_GEOMETRIC_STEP=0.05
    -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory -sEXPORTED_RUNTIME_METHODS=HEAPU8,addFunction,removeFunction)
endfunction()

# Worker threads run only kernels, which never touch the C library's state. So the libraries stay single-threaded,
# and only the memory is shared.
set(TW_SHARED -Wl,--shared-memory,--no-check-features -sEXPORTED_FUNCTIONS=__emscripten_stack_restore)

add_binary(plain kernels -O2 ${TW_SHARED})
add_binary(relaxed kernels_relaxed -O2 ${TW_SHARED})
# The package's one JS glue. To compile its invokers ahead of time, Emscripten runs the module on an unshared memory.
add_binary(glue kernels -O1 -sEMBIND_AOT)
# It skips Binaryen, and keeps function names.
add_binary(quick kernels_relaxed -O1 --profiling-funcs ${TW_SHARED})
