"""One model as .pt2 and as TorchScript, for tests/bench/torchscript.js. Arguments: the folder and the model's name."""

import sys

import torch

from pretrained import MODELS
from script_models import Encoder
from values import output_path

torch.manual_seed(0)
module, args, kwargs = MODELS[sys.argv[2]]()
if kwargs:
    module, args = Encoder(module), (kwargs["input_ids"], kwargs["attention_mask"])
else:
    torch.jit.script(module.eval()).save(str(output_path("scripted.pt")))
torch.export.save(torch.export.export(module.eval(), args), output_path("model.pt2"))
torch.jit.trace(module, args, check_trace=False).save(str(output_path("traced.pt")))
