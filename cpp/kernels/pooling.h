#pragma once

#include "kernels/window.h"

namespace tw::kernels {

/// Max pooling of dense channels-last images. NaN wins.
void maxPool(const ImageWindow& window, const float* input, float* output);

}  // namespace tw::kernels
