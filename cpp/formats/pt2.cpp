#include "formats/pt2.h"

#include "autograd/history.h"
#include "dispatch/registry.h"
#include "formats/checkpoint.h"
#include "formats/limits.h"
#include "formats/pt2_graph.h"
#include "formats/pt2_signature.h"

namespace tw {
namespace {

using namespace pt2;

constexpr Int kOldestSchema = 7;
constexpr Int kNewestSchema = 8;

/// Up to PyTorch 2.7, an archive has one program under this name, and no folders.
constexpr std::string_view kFlatProgram = "serialized_exported_program.json";

/// The weights or the constants. Since PyTorch 2.9 they are raw entries that a JSON file describes. Before, they
/// were a dict in an archive of `torch.save`.
class Payloads {
 public:
  Payloads(const Archive& archive, std::string_view folder, std::string_view flatPath, std::string_view modelName)
      : archive_(archive), folder_(format("data/{}/", folder)) {
    const Archive saved =
        archive.nested(archive.has(kFlatProgram) ? std::string(flatPath) : format("{}{}.pt", folder_, modelName));
    const std::string configPath = format("{}{}_{}_config.json", folder_, modelName, folder);
    if (archive.has(configPath) || !saved.has("data.pkl")) {
      if (!archive.has(kFlatProgram)) config_.emplace(archive.text(configPath));
    } else {
      saved_ = readCheckpoint(saved);
    }
  }

  Tensor read(const std::string& name) const {
    return blamingTheFile(format("the tensor '{}' is damaged, or was exported without values", name),
                          [&] { return saved_ ? readSaved(name) : readRaw(name); });
  }

 private:
  static void check(const std::string& name, bool exists, bool isPlain) {
    TW_CHECK_AS(Format, exists, "the archive lacks the tensor '{}'", name);
    TW_CHECK_AS(NotSupported, isPlain, "'{}' is a tensor subclass or a Python object, which is not supported", name);
  }

  Tensor readSaved(const std::string& name) const {
    const IValue* const value = saved_->root.toDict()->find(name);
    check(name, value != nullptr, value && value->isTensor());
    return value->toTensor();
  }

  Tensor readRaw(const std::string& name) const {
    const Json* const entry = config_ ? config_->root().at("config").find(name) : nullptr;
    check(name, entry != nullptr, entry && !boolOf(entry->at("use_pickle")));
    const Json& meta = entry->at("tensor_meta");
    return {archive_.storage(folder_ + std::string(textOf(entry->at("path_name")))), readGeometry(meta),
            readDtype(meta.at("dtype"))};
  }

  const Archive& archive_;
  std::string folder_;
  std::optional<JsonDocument> config_;
  Ref<Pickle> saved_;
};

class ProgramReader {
 public:
  ProgramReader(const Archive& archive, const Json& program, std::string_view modelName, bool isTrainable)
      : program_(program),
        json_(program.at("graph_module").at("graph")),
        weights_(archive, "weights", "serialized_state_dict.pt", modelName),
        constants_(archive, "constants", "serialized_constants.pt", modelName),
        reader_(graph_, json_, isTrainable),
        isTrainable_(isTrainable) {}

  Ref<Program> read() {
    const Json& specs = program_.at("graph_module").at("signature");
    std::size_t position = 0;
    for (const Json& spec : listOf(specs.at("input_specs")))
      readInput(Variant(spec), json_.at("inputs").at(position++));
    if (isTrainable_) requireGradients();
    const std::vector<ValueId> results = reader_.readBody();
    TW_CHECK_AS(Format, results.size() == listOf(specs.at("output_specs")).size(),
                "its signature and its graph differ in their outputs");
    position = 0;
    for (const Json& spec : listOf(specs.at("output_specs"))) readOutput(Variant(spec), results[position++]);

    Signature signature = readSignature(program_, std::move(inputs_));
    std::size_t leafCount = 0;
    signature.outputs.forEachPath("", [&](const std::string&) { ++leafCount; });
    TW_CHECK_AS(Format, leafCount == graph_.outputs.size(), "its signature has {} outputs, but its graph {}", leafCount,
                graph_.outputs.size());
    return makeRef<Program>(std::move(graph_), std::move(state_), std::move(signature));
  }

 private:
  void readInput(const Variant& spec, const Json& argument) {
    const ValueId id = reader_.define(argument);
    if (spec.tag == "user_input" || spec.tag == "constant_input") return readUserInput(id, argument);
    TW_CHECK_AS(NotSupported, spec.tag == "parameter" || spec.tag == "buffer" || spec.tag == "tensor_constant",
                "an input of the kind '{}' is not supported", spec.tag);
    const std::string name(textOf(spec.value.at(format("{}_name", spec.tag))));
    const bool isState = spec.tag == "parameter" || (spec.tag == "buffer" && boolOf(spec.value.at("persistent")));
    Tensor tensor = (isState ? weights_ : constants_).read(name);
    if (isState) tensor = state_.add(name, tensor, spec.tag == "parameter");
    if (isTrainable_ && spec.tag == "parameter" && !isIntegral(tensor.dtype())) {
      const bool wasFrozen = !boolOf(json_.at("tensor_values").at(graph_.values[id].name).at("requires_grad"));
      (wasFrozen ? frozen_ : trained_).push_back(tensor);
    }
    graph_.values[id].constant = tensor;
    mutable_["state " + name] = id;
  }

  /// What Python froze stays frozen, unless that is everything, as in a model that was exported for inference.
  void requireGradients() const {
    for (const Tensor& parameter : trained_.empty() ? frozen_ : trained_) autograd::setRequiresGrad(parameter, true);
  }

  void readUserInput(ValueId id, const Json& argument) {
    const Value& value = graph_.values[id];
    Signature::Input input{.type = value.type, .fixedValue = readLiteral(Variant(argument))};
    if (value.type) {
      for (const std::string& formula : value.type->expressions) {
        input.formulas.push_back(formula.empty() ? std::nullopt : std::optional(Expression::parse(formula)));
      }
    } else if (!input.fixedValue) {
      const Variant integer(json_.at("sym_int_values").at(value.name));
      input.fixedValue = readLiteral(integer);
      if (!input.fixedValue) input.formulas.emplace_back(Expression::parse(textOf(integer.value.at("expr_str"))));
    }
    inputs_.push_back(std::move(input));
    graph_.inputs.push_back(id);
    mutable_["input " + value.name] = id;
  }

  /// A decomposed graph writes to nothing itself, and returns the new values of what the model changed.
  void readOutput(const Variant& spec, ValueId result) {
    constexpr std::string_view kMutation = "_mutation";
    if (spec.tag == "user_output") return graph_.outputs.push_back(result);
    TW_CHECK_AS(NotSupported, spec.tag.ends_with(kMutation), "an output of the kind '{}' is not supported", spec.tag);
    const std::string name(
        textOf(spec.value.at(format("{}_name", spec.tag.substr(0, spec.tag.size() - kMutation.size())))));
    const auto target = mutable_.find((spec.tag == "user_input_mutation" ? "input " : "state ") + name);
    TW_CHECK_AS(Format, target != mutable_.end(), "it changes '{}', which it does not have", name);
    const bool isState = spec.tag != "user_input_mutation";  // Which must not keep one call's graph for the next.
    const ValueId written = isState ? reader_.detached(target->second) : target->second;
    const ValueId values = isState ? reader_.detached(result) : result;
    graph_.nodes.push_back(graph_.makeCall(operatorNamed("aten::copy_"), {written, values}, graph_.addValue()));
  }

  const Json& program_;
  const Json& json_;
  Payloads weights_;
  Payloads constants_;
  Graph graph_;
  GraphReader reader_;
  bool isTrainable_;
  State state_;
  std::vector<Tensor> trained_;
  std::vector<Tensor> frozen_;
  std::vector<Signature::Input> inputs_;
  std::unordered_map<std::string, ValueId> mutable_;
};

}  // namespace

Ref<Program> readExportedProgram(const Archive& archive, std::string_view modelName, bool isTrainable) {
  try {
    archive.checkByteOrder();
    const JsonDocument document(
        archive.text(archive.has(kFlatProgram) ? std::string(kFlatProgram) : format("models/{}.json", modelName)));
    const Json& program = document.root();
    const Int version = integerOf(program.at("schema_version").at("major"));
    TW_CHECK_AS(NotSupported, version >= kOldestSchema && version <= kNewestSchema,
                "the file has export schema {}, and this version of torch-wasm reads {} to {}: {}", version,
                kOldestSchema, kNewestSchema,
                version > kNewestSchema ? "update torch-wasm" : "export it again with a newer PyTorch");
    return ProgramReader(archive, program, modelName, isTrainable).read();
  } catch (const JsonError& error) {
    fail<ErrorKind::Format>("the program in the archive is damaged: {}", error.what());
  }
}

}  // namespace tw
