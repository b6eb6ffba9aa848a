"""Default exports of well-known architectures. Those that are not pretrained have seeded weights."""

import torch
import torchvision

from architecture_tools import (
    from_timm,
    on_images,
    pixels,
    pretrained,
    save_all,
    small,
    sound,
    tokens,
    vision,
    with_decoder,
)
from exporting import Lambda


def ssdlite():
    """The network, and the suppression of overlapping boxes."""
    model = torchvision.models.detection.ssdlite320_mobilenet_v3_large(weights_backbone=None, num_classes=3)

    def forward(self, x):
        head = self.head(list(self.backbone(x).values()))
        corners = torch.arange(40.0).reshape(10, 4) + head["bbox_regression"][0, :10].sigmoid()
        return head, torchvision.ops.nms(corners * torch.tensor([1, 1, 2, 2]), torch.arange(10.0), 0.4)

    return on_images(Lambda(forward, backbone=model.backbone, head=model.head), 160)


def spectrogram(*_):
    return {"input_features": torch.randn(1, 80, 3000), "decoder_input_ids": torch.tensor([[50258, 50259, 50359]])}


DECODER_SIZES = {"decoder_layers": 2, "decoder_attention_heads": 4, "encoder_ffn_dim": 96, "decoder_ffn_dim": 96}

save_all(
    {
        "squeezenet": vision("squeezenet1_1", dynamic_batch=True),
        "densenet": vision("densenet121", 64),
        "googlenet": vision("googlenet", init_weights=False, aux_logits=False),
        "shufflenet": vision("shufflenet_v2_x0_5", dynamic_batch=True),
        "mobilenet_v3": vision("mobilenet_v3_small", 101),
        "regnet": vision("regnet_y_400mf"),
        "resnext": vision("resnext50_32x4d", 64),
        "efficientnet": vision("efficientnet_b0", dynamic_batch=True),
        "convnext": vision("convnext_tiny", 64),
        "swin": vision("swin_t", 112),
        "lraspp": vision("lraspp_mobilenet_v3_large", weights_backbone=None),
        "deeplab": vision("deeplabv3_mobilenet_v3_large", weights_backbone=None),
        "ssdlite": ssdlite,
        "mobilevit": from_timm("mobilevit_xxs", 128),
        "levit": from_timm("levit_128s"),
        "poolformer": from_timm("poolformer_s12", 96),
        "tf_mobilenet": from_timm("tf_mobilenetv3_small_075", 96),
        "vit": pretrained("AutoModelForImageClassification", "google/vit-base-patch16-224", pixels(224)),
        "detr": pretrained("AutoModelForObjectDetection", "facebook/detr-resnet-50", pixels(160)),
        "distilgpt2": pretrained("AutoModelForCausalLM", "distilbert/distilgpt2", tokens, (0, 1), use_cache=False),
        "t5": pretrained("AutoModelForSeq2SeqLM", "google-t5/t5-small", with_decoder(tokens), (0, 1), use_cache=False),
        "whisper": pretrained("AutoModelForSpeechSeq2Seq", "openai/whisper-tiny", spectrogram, use_cache=False),
        "bert": small("BertForMaskedLM"),
        "roberta": small("RobertaForSequenceClassification"),
        "deberta": small(
            "DebertaV2Model", dynamic_dims=(), relative_attention=True, position_buckets=8, pos_att_type=["p2c", "c2p"]
        ),
        "mpnet": small("MPNetModel"),
        "llama": small("LlamaForCausalLM", num_key_value_heads=2),
        "gpt_neox": small("GPTNeoXForCausalLM"),
        "bart": small("BartForConditionalGeneration", with_decoder(tokens), **DECODER_SIZES),
        "wav2vec2": small("Wav2Vec2ForCTC", sound, (), conv_dim=[32] * 7),
        "segformer": small("SegformerForSemanticSegmentation", pixels(64), (), num_attention_heads=[1, 2, 5, 8]),
        "clip_text": small("CLIPTextModelWithProjection"),
    }
)
