#pragma once

// From the values in an archive's pickles to those that its code works on.

#include "formats/pickle.h"
#include "formats/torchscript/instance.h"

namespace tw::script {

class Objects {
 public:
  explicit Objects(const Code& code) : code_(code) {}
  /// Empties the instances, since code may have made them refer to each other.
  ~Objects();
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;

  IValue read(const Ref<Pickle>& pickle);

  std::span<const Ref<Instance>> instances() const { return instances_; }

  /// Pairs of an instance and the argument for its `__setstate__`, innermost first. They are given once.
  std::vector<Dict::Entry> takeStates() { return std::exchange(states_, {}); }

  /// Sets `holdsWeights` of each instance.
  void findWeights();

 private:
  IValue restore(const IValue& value);
  IValue restoreContainer(const IValue& value);
  IValue restoreObject(const PythonObject& object);

  const Code& code_;
  std::unordered_map<const RefCounted*, IValue> restored_;
  std::vector<Ref<Instance>> instances_;
  std::vector<Dict::Entry> states_;
};

}  // namespace tw::script
