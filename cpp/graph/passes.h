#pragma once

// Rewrites of a frozen graph. None changes what a caller can see, aliasing and mutation included, but for rounding.

#include "graph/ir.h"
#include "graph/state.h"

namespace tw {

class Quantizer;

/// Runs the passes below in order, on blocks too. Only a quantizer changes results by more than rounding.
void optimize(Graph& graph, State& state, const Quantizer* quantizer = nullptr);

/// Drops dropout outside training, casts that change nothing, and the checks of dtypes that export leaves.
void removeNoOps(Graph& graph);

/// Turns `relu_` into `relu` where no other value could see the write, so that later passes may move and fuse it.
void removeMutation(Graph& graph);

/// Drops a `clone` whose original nothing else uses. Decomposed graphs have one in place of each dropout.
void removeNeedlessCopies(Graph& graph);

/// Turns a function that is spelled out, such as GELU's formula, into the one operator that computes it.
void recognizeFunctions(Graph& graph);

/// Lets attention share keys and values among query heads, where the model repeats them: that would copy a whole cache.
void shareKeyHeads(Graph& graph);

/// Where only one row of a result is read, such as a transformer's first or last token, computes only that row, as far
/// back as rows are independent.
void computeOnlyPickedRows(Graph& graph);

/// Replaces linear layers and embeddings by their narrow operators, if their weights are 16-bit or are integer codes
/// times scales. A quantizer also takes those in float32.
void packNarrowWeights(Graph& graph, State& state, const Quantizer* quantizer);

void foldConstants(Graph& graph);

/// Also frees the constants that nothing reads.
void removeDeadCode(Graph& graph);

/// Replaces linear layers and convolutions that have constant float32 weights by their packed operators.
void packWeights(Graph& graph, State& state);

/// Moves batch norm, constant factors and terms, residual additions and activations into the packed operator before
/// them.
void fuseEpilogues(Graph& graph);

/// Lets channels-last results flow through the graph, and restores PyTorch's layout only where it could be seen.
void settleLayouts(Graph& graph);

/// Copies outputs that are views of weights, so that a caller who changes one does not change the program.
void protectConstants(Graph& graph);

}  // namespace tw
