#pragma once

#include "kernels/index.h"

namespace tw::kernels {

/// A (batch, head, row, column) array whose columns are contiguous.
template <typename Element>
struct HeadArray {
  Element* data;
  Index batchStride;
  Index headStride;
  Index rowStride;

  Element* at(Index batch, Index head, Index row = 0) const {
    return data + batch * batchStride + head * headStride + row * rowStride;
  }
};

struct Attention {
  Index batch;
  Index heads;
  Index headsPerKeyHead;  ///< Above 1 when query heads share keys and values.
  Index queries;
  Index keys;
  Index keySize;
  Index valueSize;
  HeadArray<const float> query;
  HeadArray<const float> key;
  HeadArray<const float> value;
  HeadArray<const float> mask;  ///< Added to the scores. Its data may be null.
  HeadArray<float> output;
  float scale;
  bool causal;
};

/// softmax(query * key^T * scale + mask) * value, a few rows at a time, so that the scores never leave the cache.
void attend(const Attention& attention);

/// Each query head must have its own key head. The gradients of the keys and the values must start as zeros.
struct AttentionGradients {
  HeadArray<const float> ofOutput;
  HeadArray<float> ofQuery;
  HeadArray<float> ofKey;
  HeadArray<float> ofValue;
};

/// Computes the weights again, a block of rows at a time, so that the forward pass need not keep them.
void attendBackward(const Attention& attention, const AttentionGradients& gradients);

}  // namespace tw::kernels
