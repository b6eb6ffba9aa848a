"""Loads tuned.pt of a folder into timm's ResNet-18, and writes what that predicts for the images beside the weights."""

import timm
import torch

from values import encode, output_path, write_json

saved = torch.load(output_path("tuned.pt"), weights_only=True)
model = timm.create_model("resnet18").eval()
model.load_state_dict(saved["state"])
with torch.no_grad():
    write_json("logits", encode(model(saved["images"])))
