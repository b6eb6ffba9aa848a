"""Writes the photo demo's files into the folder that is its argument: ResNet-18, its labels, and two sample photos.

The weights are timm's resnet18.a1_in1k (Apache 2.0). The photos, by danielbuechele and vultilion (CC BY 2.0), are
those that scikit-learn ships.
"""

import json
import sys
from pathlib import Path

import timm
import torch
from PIL import Image
from sklearn.datasets import load_sample_image
from timm.data import ImageNetInfo

SAMPLES = {"pagoda.jpg": "china.jpg", "dahlia.jpg": "flower.jpg"}


class Classifier(torch.nn.Module):
    """Takes uint8 images, and gives the scores with the features from which the page learns new classes."""

    def __init__(self):
        super().__init__()
        self.network = timm.create_model("resnet18.a1_in1k", pretrained=True)
        for name in ("mean", "std"):
            self.register_buffer(name, torch.tensor(self.network.pretrained_cfg[name]).view(3, 1, 1))

    def forward(self, images):
        maps = self.network.forward_features((images / 255 - self.mean) / self.std)
        features = self.network.forward_head(maps, pre_logits=True)
        return {"logits": self.network.fc(features), "features": features}


def main():
    folder = Path(sys.argv[1])
    images = torch.zeros(2, 3, 224, 224, dtype=torch.uint8)
    program = torch.export.export(Classifier().eval(), (images,), dynamic_shapes=({0: torch.export.Dim.DYNAMIC},))
    torch.export.save(program, folder / "resnet18.pt2")
    names = ImageNetInfo()
    labels = [names.index_to_description(index).split(",")[0] for index in range(names.num_classes())]
    (folder / "labels.json").write_text(json.dumps(labels))
    for name, source in SAMPLES.items():
        Image.fromarray(load_sample_image(source)).save(folder / name, quality=90)


if __name__ == "__main__":
    main()
