#include "kernels/simd_level.h"

namespace tw::kernels {

bool usesRelaxedSimd() {
#ifdef __wasm_relaxed_simd__
  return true;
#else
  return false;
#endif
}

}  // namespace tw::kernels
