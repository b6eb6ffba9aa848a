"""Real architectures as TorchScript. Arguments: the folder, a group's name, and for silero the model's file."""

import shutil
import sys

import torch
import torchvision
import transformers

from exporting import randomize_norms
from pretrained import photo
from scripting import record_steps, save_script
from values import output_path

CLASSIFIERS = [
    *["resnet18", "mobilenet_v2", "mobilenet_v3_small", "efficientnet_b0", "squeezenet1_1", "shufflenet_v2_x0_5"],
    *["densenet121", "regnet_y_400mf", "googlenet", "convnext_tiny", "swin_t"],
]


def classifiers():
    calls = [(photo(96),), (photo(80, batch=2),)]
    for name in CLASSIFIERS:
        options = {"aux_logits": False, "init_weights": False} if name == "googlenet" else {}
        model = randomize_norms(torchvision.models.get_model(name, num_classes=10, **options)).eval()
        save_script(f"{name}_scripted", model, calls, records_state=False)
        traced = torch.jit.trace(model, calls[0], check_trace=False)
        save_script(f"{name}_traced", traced, calls[:1], records_state=False)


def detectors():
    model = torchvision.models.detection.fasterrcnn_mobilenet_v3_large_320_fpn(
        weights_backbone=None, num_classes=4, rpn_score_thresh=0.0, box_detections_per_img=10
    )
    images = [photo(size)[0].sigmoid() for size in (200, 150)]
    # Batch norm that has seen data keeps the features large, and so the scores apart.
    for layer in model.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1.0
    model.backbone(model.transform.eval()(images)[0].tensors)
    calls = [([images[0]],), ([images[1][:, :120], images[0]],)]
    save_script("faster_rcnn", model.eval(), calls, records_state=False)


class Encoder(torch.nn.Module):
    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, input_ids, attention_mask):
        output = self.model(input_ids, attention_mask)
        return output.last_hidden_state, output.pooler_output


def bert():
    name = "sentence-transformers/all-MiniLM-L6-v2"
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    batches = [
        ["A module that was traced once.", "Short."],
        ["It must also take another length, and another batch size."],
    ]
    tokens = [tokenizer(texts, padding=True, return_tensors="pt") for texts in batches]
    calls = [(each.input_ids, each.attention_mask) for each in tokens]
    traced = torch.jit.trace(Encoder(transformers.AutoModel.from_pretrained(name)).eval(), calls[0], check_trace=False)
    save_script("bert", traced, calls, records_state=False)


def silero():
    time = torch.arange(16000) / 16000
    pitch = 2 * torch.pi * (120 * time + 4 * torch.sin(9 * time))
    voice = sum(torch.sin(k * pitch) / (1 + abs(k - 6)) for k in range(1, 25)) * torch.sin(12 * time).relu() / 5
    voice = voice + torch.randn(16000) / 300
    calls = [(chunk, 16000) for chunk in voice.split(512)[:-1]]
    calls += [["reset_states"], *[(chunk.repeat(2, 1), 8000) for chunk in voice[::2].split(256)[:8]]]
    calls += [["audio_forward", voice, 16000], (voice[:600], 16000), (voice[:512], 11025)]
    record_steps("silero", shutil.copy(sys.argv[3], output_path("silero.pt")), calls, True)


if __name__ == "__main__":
    torch.manual_seed(0)
    globals()[sys.argv[2]]()
