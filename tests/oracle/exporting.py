"""Saves a module as a user would, beside what it does in Python."""

import copy

import torch
from torch import nn

from values import encode, output_path, write_json


class Lambda(nn.Module):
    """A module whose forward is function(self, ...), with the given submodules, parameters and buffers."""

    def __new__(cls, function, **members):
        module = type("Model", (nn.Module,), {"forward": function})()
        for name, member in members.items():
            if type(member) is torch.Tensor:
                module.register_buffer(name, member)
            else:
                setattr(module, name, member)
        return module


def randomize_norms(module):
    """Fresh batch norms are the identity, which would hide mistakes."""
    for layer in module.modules():
        if isinstance(layer, nn.modules.batchnorm._BatchNorm):
            for values in (layer.running_mean, layer.bias):
                values is None or nn.init.normal_(values, std=0.3)
            for values in (layer.running_var, layer.weight):
                values is None or nn.init.uniform_(values, 0.5, 1.5)
    return module


def record_call(module, args, kwargs):
    inputs = [*args, *([kwargs] if kwargs else [])]
    call = {"inputs": encode(inputs, keeps_layout=True)}
    before = [tensor._version for tensor in args if isinstance(tensor, torch.Tensor)]
    with torch.no_grad():
        call["output"] = encode(module(*args, **kwargs))
    if before != [tensor._version for tensor in args if isinstance(tensor, torch.Tensor)]:
        call["inputsAfter"] = encode(inputs)
    return call


def save_case(name, module, args, kwargs=None, *, more_calls=(), decompose=False, records_state=False, **options):
    """Writes name.pt2, and name.json with the results of the example call and then of more_calls."""
    module.eval()
    calls = [(args, kwargs or {}), *[call if isinstance(call[-1], dict) else (call, {}) for call in more_calls]]
    program = torch.export.export(copy.deepcopy(module), copy.deepcopy(args), copy.deepcopy(kwargs), **options)
    torch.export.save(program.run_decompositions() if decompose else program, output_path(f"{name}.pt2"))
    state = encode(module.state_dict()) if records_state else None
    write_json(name, {"state": state, "calls": [record_call(module, *call) for call in calls]})
