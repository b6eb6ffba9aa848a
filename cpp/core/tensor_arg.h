#pragma once

// Tensors paired with their place in an operator's signature, so that a failed check can say which one is wrong.
// Positions count from 1, and 0 means self or an output. The dispatcher adds the operator's name.

#include "core/tensor.h"

namespace tw {

struct TensorArg {
  TensorArg(const Tensor& tensor, const char* name, int pos) : tensor(tensor), name(name), pos(pos) {}
  TensorArg(Tensor&& tensor, const char* name, int pos) = delete;

  const Tensor* operator->() const { return &tensor; }
  const Tensor& operator*() const { return tensor; }

  const Tensor& tensor;
  const char* name;
  int pos;
};

/// Holds no storage, so it can outlive the tensor.
struct TensorGeometryArg {
  TensorGeometryArg(const TensorArg& arg) : TensorGeometryArg(arg->geometry(), arg.name, arg.pos) {}
  TensorGeometryArg(TensorGeometry tensor, const char* name, int pos)
      : tensor(std::move(tensor)), name(name), pos(pos) {}

  const TensorGeometry* operator->() const { return &tensor; }
  const TensorGeometry& operator*() const { return tensor; }

  TensorGeometry tensor;
  const char* name;
  int pos;
};

/// "argument #2 'weight'", or "'self'" at position 0.
std::string argumentText(std::string_view name, int pos);

inline std::string describe(const TensorArg& arg) { return argumentText(arg.name, arg.pos); }
inline std::string describe(const TensorGeometryArg& arg) { return argumentText(arg.name, arg.pos); }

void checkDim(const TensorGeometryArg& arg, Int dim);
/// Both ends are allowed.
void checkDimRange(const TensorGeometryArg& arg, Int least, Int most);
void checkSize(const TensorGeometryArg& arg, IntList sizes);
void checkSize(const TensorGeometryArg& arg, Int dim, Int size);
void checkNumel(const TensorGeometryArg& arg, Int numel);
void checkDtype(const TensorArg& arg, ListRef<ScalarType> allowed);
void checkFloating(const TensorArg& arg);
/// Passes if `arg` is undefined.
void checkSameDtype(const TensorArg& arg, const TensorArg& reference);

}  // namespace tw
