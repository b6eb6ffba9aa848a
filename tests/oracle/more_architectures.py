"""Less usual architectures: video, optical flow, experts, state spaces and other kinds of attention."""

import torch
import torchvision

from architecture_tools import from_timm, save_all, small, sound, vision
from exporting import Lambda, randomize_norms


def video():
    return {"module": randomize_norms(torchvision.models.video.r2plus1d_18()), "args": (torch.randn(1, 3, 4, 40, 40),)}


def optical_flow():
    model = torchvision.models.optical_flow.raft_small()
    frames = torch.rand(1, 3, 128, 128), torch.rand(1, 3, 128, 128)
    return {"module": Lambda(lambda self, a, b: self.model(a, b, num_flow_updates=2), model=model), "args": frames}


save_all(
    {
        "maxvit": vision("maxvit_t", 224),
        "r2plus1d": video,
        "raft": optical_flow,
        "xcit": from_timm("xcit_nano_12_p16_224", 96),
        "nf_regnet": from_timm("nf_regnet_b0", 96),
        "gemma2": small("Gemma2ForCausalLM", num_key_value_heads=2, head_dim=16, sliding_window=4),
        "mixtral": small("MixtralForCausalLM", dynamic_dims=(), num_key_value_heads=2, num_local_experts=4),
        "mamba": small("MambaForCausalLM", dynamic_dims=()),
        "bloom": small("BloomForCausalLM"),
        "wavlm": small("WavLMModel", sound, (), conv_dim=[32] * 7),
    }
)
