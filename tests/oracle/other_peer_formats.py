"""Like peer_formats.py, for architectures that nothing was tuned on."""

import torch
import torchvision
import transformers

from exporting import Lambda
from peer_formats import save
from pretrained import SENTENCE, photo


def seeded(name, size=224, **options):
    """Batch norms get real statistics, without which values would fade to nothing."""
    model = torchvision.models.get_model(name, **options)
    torch.optim.swa_utils.update_bn([photo(size, 4) + torch.randn(4, 3, size, size)], model)
    return model, (photo(size),), {}


def encoder(name, example):
    model = transformers.AutoModel.from_pretrained(name)
    return Lambda(lambda self, x: self.model(x).last_hidden_state, model=model), (example,), {}


def distilbert():
    name = "distilbert/distilbert-base-uncased"
    ids = transformers.AutoTokenizer.from_pretrained(name)(SENTENCE * 8, return_tensors="pt").input_ids
    return encoder(name, ids[:, :64].clone())


save(
    {
        "inception_v3": lambda: seeded("inception_v3", 299, aux_logits=False, init_weights=False),
        "mnasnet": lambda: seeded("mnasnet1_0"),
        "efficientnet_v2_s": lambda: seeded("efficientnet_v2_s"),
        "dinov2_small": lambda: encoder("facebook/dinov2-small", photo()),
        "distilbert": distilbert,
    }
)
