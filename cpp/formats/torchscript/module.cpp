#include "formats/torchscript/module.h"

#include <cstdlib>

#include "core/limits.h"
#include "core/local_dispatch_key_set.h"
#include "dispatch/binding.h"
#include "formats/checkpoint.h"
#include "formats/limits.h"
#include "formats/torchscript/annotations.h"
#include "formats/torchscript/parser.h"
#include "graph/executor.h"

namespace tw::script {
namespace {

constexpr Int kNewestVersion = 10;

Int versionOf(const Archive& archive) {
  const std::string text(archive.text(archive.has(".data/version") ? ".data/version" : "version").substr(0, 9));
  const Int version = std::strtol(text.c_str(), nullptr, 10);
  TW_CHECK_AS(NotSupported, version <= kNewestVersion,
              "the file has TorchScript version {}, and this version of torch-wasm reads up to {}: update torch-wasm",
              version, kNewestVersion);
  return version;
}

/// Hides the operators that lowering and the passes call from the profiler, dispatch modes and tracing.
constexpr DispatchKeySet kObservers{DispatchKey::Profiler, DispatchKey::Python, DispatchKey::Tracer};

}  // namespace

/// A method's graph for one form of its arguments.
struct Module::Plan final : Object {
  explicit Plan(Graph lowered) : graph(std::move(lowered)), executor(graph) {}

  std::string_view className() const override { return "Plan"; }

  Graph graph;
  Executor executor;
};

Module::Module(const Archive& archive) {
  context_.version = versionOf(archive);
  Int bytes = std::ssize(archive.text("data.pkl"));
  for (const std::string& path : archive.paths()) {
    if (!path.starts_with("code/") || !path.ends_with(".py")) continue;
    parseFile(path, archive.text(path), code_);
    bytes += std::ssize(archive.text(path));
  }
  context_.mostSteps = std::min(kFreeLoweringSteps + kLoweringStepsPerByte * bytes, kMaxLoweringSteps);
  context_.callMethod = [this](const std::string& name, std::span<const IValue> arguments) {
    return run(methodOf(Instance::from(arguments[0]).type, name), arguments);
  };
  context_.constants = objects_.read(readCheckpoint(archive, "constants"));
  root_ = objects_.read(readCheckpoint(archive));
  if (archive.has("traced_inputs.pkl")) tracedInputs_ = objects_.read(readCheckpointShapes(archive, "traced_inputs"));
  TW_CHECK_AS(Format, root_.as<Instance>() && root_.as<Instance>()->isModule(), "the archive holds no module");
}

void Module::prepare(bool optimizes) {
  for (const auto& [object, state] : objects_.takeStates())
    enter(methodOf(Instance::from(object).type, "__setstate__"), std::array{object, state});
  objects_.findWeights();
  // What those methods have set is where the module starts from.
  hasRun_ = false;
  mutability_.forget();
  dropPlans();
  optimizes_ = optimizes;

  const Function* const forward = lookUp(Instance::from(root_).type.methods, "forward");
  if (!forward) return;
  std::string obstacles = survey(root_, *forward, forward->parameters.size()).obstacles;
  // A module that was saved in training may be about to leave it.
  if (!obstacles.empty() && isTraining()) {
    const std::vector<IValue> changed = setTraining(false);
    obstacles = survey(root_, *forward, forward->parameters.size()).obstacles;
    for (const IValue& module : changed) assign(module, "training", true);
  }
  TW_CHECK_AS(NotSupported, obstacles.empty(),
              "the module cannot run:{}\nA missing operator can be defined in JS with torch.library.define.",
              obstacles);
}

std::pair<IValue, std::string> Module::resolve(std::string_view path) const {
  IValue object = root_;
  for (std::size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.')) {
    object = IValue(Instance::from(object).get(path.substr(0, dot)));
    path.remove_prefix(dot + 1);
  }
  return {object, std::string(path)};
}

IValue Module::call(std::string_view path, std::span<const IValue> arguments) {
  TW_CHECK_AS(NotSupported, !localKeys.apply({}).has(DispatchKey::Tracer),
              "torch.compile cannot trace a TorchScript module, which is compiled already");
  const auto [object, name] = resolve(path);
  const Function& method = methodOf(Instance::from(object).type, name);
  return withoutInstances(enter(method, bind(object, method, arguments)));
}

Arguments Module::bind(const IValue& object, const Function& method, std::span<const IValue> given) const {
  TW_CHECK_AS(Type, !method.parameters.empty(), "'{}' is a static method", method.name);
  const std::span<const Declaration> parameters = std::span(method.parameters).subspan(1);
  Ref<Dict> keywords = Dict::create();
  if (!given.empty() && given.back().isDict() &&
      (given.size() > parameters.size() || !convertTo(parameters[given.size() - 1].annotation, given.back(), code_))) {
    keywords = given.back().toDict();
    given = given.first(given.size() - 1);
  }
  TW_CHECK_AS(Type, given.size() <= parameters.size(), "{} takes at most {} arguments, but got {}", method.name,
              parameters.size(), given.size());
  std::vector<const IValue*> values(parameters.size());
  for (std::size_t i = 0; i < given.size(); ++i) values[i] = &given[i];
  for (const Dict::Entry& entry : keywords->entries()) {
    const IValue& keyword = entry.first;
    const auto found = std::ranges::find_if(parameters, [&](const Declaration& parameter) {
      return keyword.isString() && spellsName(keyword.toString(), parameter.name);
    });
    TW_CHECK_AS(Type, found != parameters.end() || given.size() == parameters.size(),
                "{} has no parameter {}, and the dict is no {} for '{}'", method.name, keyword,
                parameters[given.size()].annotation, parameters[given.size()].name);
    TW_CHECK_AS(Type, found != parameters.end(), "{} has no parameter {}", method.name, keyword);
    TW_CHECK_AS(Type, !std::exchange(values[found - parameters.begin()], &entry.second), "{} was given twice", keyword);
  }

  Arguments bound{object};
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const Declaration& parameter = parameters[i];
    TW_CHECK_AS(Type, values[i] || parameter.value, "{} lacks its argument '{}'", method.name, parameter.name);
    if (!values[i]) {
      bound.push_back(defaultOf(method, parameter));
      continue;
    }
    const std::optional<IValue> value = convertTo(parameter.annotation, *values[i], code_);
    TW_CHECK_AS(Type, value, "expected '{}' of {} to be {}, but got {}", parameter.name, method.name,
                parameter.annotation, *values[i]);
    bound.push_back(*value);
  }
  return bound;
}

IValue Module::defaultOf(const Function& method, const Declaration& parameter) const {
  if (parameter.value->kind == Expr::Kind::Literal) return parameter.value->literal;
  const Function giver{.name = parameter.name,
                       .file = method.file,
                       .line = method.line,
                       .body = {{.kind = Statement::Kind::Return, .value = *parameter.value}}};
  const Graph graph = lower(context_, giver, {}, false).graph;
  return Executor(graph).run({})[0];
}

Lowered Module::survey(const IValue& object, const Function& method, std::size_t argumentCount) {
  const ExcludeDispatchKeyGuard unseen(kObservers);
  Arguments arguments(std::max<std::size_t>(argumentCount, 1));
  arguments[0] = object;
  return lower(context_, method, arguments, false);
}

/// A specialized graph leaves some calls for later. So all that a method may change is found before any of it runs.
IValue Module::enter(const Function& method, std::span<const IValue> arguments) {
  const GradMode frozen(false);
  const IValue key = Tuple::create(reinterpret_cast<std::uintptr_t>(&method), arguments[0]);
  if (plannedRevision_ != mutability_.revision()) dropPlans();
  if (!plans_.find(key)) {
    survey(arguments[0], method, arguments.size());
    if (plannedRevision_ != mutability_.revision()) dropPlans();
    plans_.set(key, {});
  }
  hasRun_ = true;
  return run(method, arguments);
}

IValue Module::run(const Function& method, std::span<const IValue> arguments) {
  const NestingGuard guard("calls are");
  const IValue key = Tuple::create(reinterpret_cast<std::uintptr_t>(&method), formOf(Tuple::create(arguments)));
  if (!plans_.find(key)) {
    const ExcludeDispatchKeyGuard unseen(kObservers);
    // Tensors that are made now must serve calls in any mode.
    const InferenceMode outside(false);
    const GradMode frozen(false);
    Graph graph = lower(context_, method, arguments, optimizes_).graph;
    if (plannedRevision_ != mutability_.revision()) dropPlans();
    if (optimizes_) weights_.optimize(graph);
    plans_.set(key, makeRef<Plan>(std::move(graph)));
  }
  // A call inside it may drop the plans.
  const IValue plan = *plans_.find(key);
  return plan.as<Plan>()->executor.run(arguments)[0];
}

void Module::dropPlans() {
  plans_.clear();
  weights_.forgetGraphs();
  plannedRevision_ = mutability_.revision();
}

}  // namespace tw::script
