#pragma once

namespace tw::autograd {

/// Has the dispatcher record every call that has the key AutogradFunctionality. Call it once.
void install();

}  // namespace tw::autograd
