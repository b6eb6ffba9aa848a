"""Real models on a real photo or sentence. Arguments: the folder and a model's name."""

import sys

import timm
import torch
import torchvision
import transformers
from PIL import Image
from sklearn.datasets import load_sample_image

from exporting import Lambda, save_case

SENTENCE = "A small runtime opens the file that PyTorch wrote, and gives the same answers inside a web page. "


def photo(size=224, batch=1):
    """A pagoda, by danielbuechele (CC BY 2.0), as scikit-learn ships it."""
    prepare = torchvision.models.ResNet18_Weights.DEFAULT.transforms(crop_size=size, resize_size=size * 8 // 7)
    return prepare(Image.fromarray(load_sample_image("china.jpg"))).repeat(batch, 1, 1, 1)


def minilm():
    name = "sentence-transformers/all-MiniLM-L6-v2"
    tokens = transformers.AutoTokenizer.from_pretrained(name)(
        SENTENCE * 4, padding="max_length", max_length=128, return_tensors="pt"
    )
    return transformers.AutoModel.from_pretrained(name), (), dict(tokens)


def distilgpt2():
    name = "distilbert/distilgpt2"
    ids = transformers.AutoTokenizer.from_pretrained(name)(SENTENCE * 2, return_tensors="pt").input_ids[:, :32]
    return (
        Lambda(
            lambda self, ids: self.model(ids, use_cache=False).logits,
            model=transformers.AutoModelForCausalLM.from_pretrained(name),
        ),
        (ids.clone(),),
        {},
    )


MODELS = {
    "resnet18": lambda: (timm.create_model("resnet18.a1_in1k", pretrained=True), (photo(),), {}),
    "resnet50": lambda: (timm.create_model("resnet50.a1_in1k", pretrained=True), (photo(),), {}),
    "mobilenet_v2": lambda: (torchvision.models.mobilenet_v2(), (photo(),), {}),
    "efficientnet_b0": lambda: (torchvision.models.efficientnet_b0(), (photo(),), {}),
    "vit_tiny": lambda: (timm.create_model("vit_tiny_patch16_224"), (photo(),), {}),
    "minilm": minilm,
    "distilgpt2": distilgpt2,
}

if __name__ == "__main__":
    torch.manual_seed(0)
    module, args, kwargs = MODELS[sys.argv[2]]()
    save_case("model", module, args, kwargs)
