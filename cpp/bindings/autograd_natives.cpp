#include "autograd/custom_function.h"
#include "autograd/engine.h"
#include "autograd/history.h"
#include "bindings/host.h"
#include "bindings/natives.h"

namespace tw::bindings {
namespace {

using namespace autograd;

/// A JS function that a graph owns. JS is told when the last owner has gone.
class OwnedFunction final : public RefCounted {
 public:
  OwnedFunction(Int function, Int release) : function_(function), release_(release) {}
  ~OwnedFunction() override { callHostLater(release_); }

  IValue call(ListRef<IValue> arguments) const { return callHost(function_, arguments); }

 private:
  Int function_;
  Int release_;
};

void registerHook(const Tensor& tensor, Int function, Int release) {
  addHook(tensor, makeRef<Hook>([owned = makeRef<OwnedFunction>(function, release)](const Tensor& gradient) {
            return owned->call({gradient});
          }));
}

IValue gradFnName(const Tensor& tensor) { return isLeaf(tensor) ? IValue() : edgeOf(tensor).node->name(); }

/// True if JS already has a handle to it, which is `known`.
IValue gradUnlessKnown(const Tensor& tensor, const Tensor& known) {
  return known.defined() && known.isSame(tensor.grad()) ? IValue(true) : tensor.grad();
}

}  // namespace

std::span<const Native> autogradNatives() {
  static constexpr Native kNatives[] = {
      native("GradMode.isEnabled", [] { return GradMode::isEnabled(); }),
      native("GradMode.run",
             [](bool enabled, Int body) {
               const GradMode guard(enabled);
               callHost(body);
             }),
      native("Autograd.requiresGrad", [](const Tensor& tensor) { return tensor.requiresGrad(); }),
      native("Autograd.setRequiresGrad", [](const Tensor& tensor, bool flag) { setRequiresGrad(tensor, flag); }),
      native("Autograd.gradFn", [](const Tensor& tensor) { return gradFnName(tensor); }),
      native("Autograd.grad", [](const Tensor& tensor, const Tensor& known) { return gradUnlessKnown(tensor, known); }),
      native("Autograd.setGrad", [](const Tensor& tensor, const Tensor& gradient) { assignGrad(tensor, gradient); }),
      native("Autograd.retainGrad", [](const Tensor& tensor) { retainGrad(tensor); }),
      native("Autograd.detach", [](const Tensor& tensor) { clearHistory(tensor); }),
      native("Autograd.noteWrite", [](const Tensor& tensor) { tensor.storage()->noteWrite(); }),
      native("Autograd.registerHook",
             [](const Tensor& tensor, Int function, Int release) { registerHook(tensor, function, release); }),
      native(
          "Autograd.backward",
          [](TensorList outputs, TensorList gradients, bool retains, bool creates, std::optional<TensorList> inputs) {
            const BackwardPass pass{outputs, gradients, retains, creates};
            inputs ? backward(pass, *inputs) : backward(pass);
          }),
      native("Autograd.gradientsOf",
             [](TensorList outputs, TensorList gradients, bool retains, bool creates, TensorList inputs) {
               return gradientsOf({outputs, gradients, retains, creates}, inputs);
             }),
      native("Autograd.recordFunction",
             [](std::string_view name, TensorList inputs, TensorList outputs, TensorList saved, TensorList written,
                TensorList constants, Int function, Int release) {
               return recordCustomCall({name, inputs, outputs, saved, written, constants,
                                        [owned = makeRef<OwnedFunction>(function, release)](const auto&... values) {
                                          return owned->call({values...});
                                        }});
             }),
  };
  return kNatives;
}

}  // namespace tw::bindings
