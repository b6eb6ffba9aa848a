#pragma once

#include "formats/torchscript/mutability.h"
#include "formats/torchscript/symbol.h"

namespace tw::script {

/// A graph that is being built: a function's, or that of a branch or a loop in it.
struct Block {
  Graph graph;
  Block* outer = nullptr;
  std::uint32_t serial = 0;
  bool hasRaised = false;               ///< If so, no later code in it can run.
  bool isBranch = false;                ///< Whether it or an outer block depends on a condition.
  std::map<ValueId, ValueId> captured;  ///< From the outer block's values to its own.
  std::unordered_map<const RefCounted*, ValueId> tensors;
};

/// Turns symbols into values and nodes, in the innermost open block.
class Builder {
 public:
  using Run = std::function<IValue(std::span<const IValue>)>;

  /// For a step that reads what other code may change, or that changes its inputs.
  static constexpr Effects kReadsState{0, Effects::kAll, false, true};
  static constexpr Effects kChangesState{Effects::kAll, Effects::kAll, false, true};

  /// `changedLists` has the origins of the lists that must exist as such, and grows as more are found.
  Builder(Mutability& mutability, Dict& changedLists, Int steps)
      : mutability_(mutability), changedLists_(changedLists), stepsLeft_(steps) {}

  Block& block() const { return *block_; }
  void open(Block& block);
  void close() { block_ = block_->outer; }
  /// Goes on with a block that was closed.
  void reopen(Block& block) { block_ = &block; }

  /// Counts work, since code that is inlined can grow exponentially.
  void charge(std::size_t steps);
  bool isExhausted() const { return stepsLeft_ < 0; }

  /// "code/__torch__.py:12"
  std::string position() const { return format("{}:{}", file, line); }

  /// A value of the module: a constant, unless it may change.
  Symbol own(const IValue& value);

  Symbol list(std::vector<Symbol> elements, const void* origin);

  bool isChanged(const void* origin) const { return changedLists_.find(reinterpret_cast<std::uintptr_t>(origin)); }

  /// A new value, of which `facts` is known.
  Symbol declare(Symbol facts);

  /// Tells the passes of the form that a value of the open block has turned out to have.
  void setType(const Symbol& symbol);

  /// `isKept` says that the reader may change the value, or keep it.
  ValueId use(const Symbol& symbol, bool isKept);

  /// Adds a node with one output.
  Symbol emit(Node node, Symbol facts);

  Symbol emitRoutine(std::span<const Symbol> inputs, Effects effects, Symbol facts, Run run);

  /// The elements of a list or a tuple, which must have this many.
  std::vector<Symbol> unpack(const Symbol& sequence, std::size_t count);

  /// Adds a node with these closed blocks. What they have captured is added to its inputs and theirs.
  void emitBlocks(Node node, std::span<Block> blocks);

  std::string_view file;
  int line = 0;

 private:
  ValueId capture(Block& block, const Symbol& symbol);
  ValueId useSequence(const Symbol& symbol, bool isKept);

  Mutability& mutability_;
  Dict& changedLists_;
  Int stepsLeft_;
  Block* block_ = nullptr;
  std::uint32_t blockCount_ = 0;
};

}  // namespace tw::script
