#include "formats/pt2_gpu.h"

#include <algorithm>

namespace tw::pt2 {
namespace {

struct Replacement {
  std::string_view kernel;
  std::string_view portable;
  std::string_view switchedOn;  ///< A flag that only the portable operator has.
};

constexpr Replacement kReplacements[] = {
    {"_scaled_dot_product_efficient_attention", "scaled_dot_product_attention", "enable_gqa"},
    {"_scaled_dot_product_flash_attention", "scaled_dot_product_attention", "enable_gqa"},
    {"_scaled_dot_product_cudnn_attention", "scaled_dot_product_attention", "enable_gqa"},
    {"cudnn_batch_norm", "batch_norm", "cudnn_enabled"},
    {"miopen_batch_norm", "batch_norm", "cudnn_enabled"},
};

/// Empty for an argument that is dropped.
std::string_view portableName(std::string_view argument) {
  if (argument == "attn_bias") return "attn_mask";
  if (argument == "exponential_average_factor") return "momentum";
  if (argument == "epsilon") return "eps";
  return argument == "compute_log_sumexp" || argument == "return_debug_mask" ? "" : argument;
}

}  // namespace

std::optional<Json> withoutGpuKernel(const Json& node) {
  constexpr std::string_view kPrefix = "torch.ops.aten.";
  const std::string_view target = textOf(node.at("target"));
  if (!target.starts_with(kPrefix)) return std::nullopt;
  const std::string_view kernel = target.substr(kPrefix.size(), target.rfind(".default") - kPrefix.size());
  const Replacement* const found = std::ranges::find(kReplacements, kernel, &Replacement::kernel);
  if (found == std::end(kReplacements)) return std::nullopt;

  Json portable;
  portable["target"] = format("{}{}.default", kPrefix, found->portable);
  portable["outputs"][0] = node.at("outputs").at(0);
  Json& inputs = portable["inputs"];
  inputs[0]["name"] = std::string(found->switchedOn);
  inputs[0]["arg"]["as_bool"] = true;
  for (const Json& input : listOf(node.at("inputs"))) {
    const std::string_view name = portableName(textOf(input.at("name")));
    if (name.empty()) continue;
    inputs.push_back(input);
    inputs.back()["name"] = std::string(name);
  }
  return portable;
}

}  // namespace tw::pt2
