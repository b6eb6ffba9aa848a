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

Call withoutGpuKernel(Call call) {
  constexpr std::string_view kPrefix = "torch.ops.aten.";
  const std::string_view target = call.target;
  if (!target.starts_with(kPrefix)) return call;
  const std::string_view kernel = target.substr(kPrefix.size(), target.rfind(".default") - kPrefix.size());
  const Replacement* const found = std::ranges::find(kReplacements, kernel, &Replacement::kernel);
  if (found == std::end(kReplacements)) return call;

  static constexpr Json kFlag[] = {{.kind = Json::Kind::Bool, .text = "true", .key = "as_bool"}};
  static constexpr Json kTrue{.kind = Json::Kind::Object, .children = kFlag};
  Call portable{format("{}{}.default", kPrefix, found->portable),
                {{found->switchedOn, &kTrue}},
                {.kind = Json::Kind::List, .children = std::span(&call.outputs.at(0), 1)}};
  for (const auto& [name, value] : call.arguments) {
    if (!portableName(name).empty()) portable.arguments.emplace_back(portableName(name), value);
  }
  return portable;
}

}  // namespace tw::pt2
