#pragma once

namespace tw::kernels {

/// Whether these kernels were compiled with wasm's relaxed SIMD, which has fused multiply-add.
bool usesRelaxedSimd();

}  // namespace tw::kernels
