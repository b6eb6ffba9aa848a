"""Saves a TorchScript module as a user would, beside what it does once PyTorch has loaded it again."""

import copy

import torch

from values import encode, output_path, write_json


def record_step(module, name, args):
    step = {"method": name, "inputs": encode(list(args), keeps_layout=True)}
    if name in ("train", "eval"):
        getattr(module, name)()
        return step
    try:
        with torch.no_grad(), torch.jit.optimized_execution(False):
            step["output"] = encode(getattr(module, name)(*args))
    except (torch.jit.Error, RuntimeError) as error:
        step["error"] = str(error).strip().splitlines()[-1]
    if encode(list(args), keeps_layout=True) != step["inputs"]:
        step["inputsAfter"] = encode(list(args))
    return step


def record_steps(name, path, calls, records_state):
    module = torch.jit.load(path)
    named = [call if isinstance(call, list) else ["forward", *call] for call in calls]
    steps = [record_step(module, call[0], copy.deepcopy(call[1:])) for call in named]
    write_json(name, {"steps": steps, "state": encode(module.state_dict()) if records_state else None})


def save_script(name, module, calls, *, records_state=True, **options):
    """Writes name.pt and name.json. A call is a tuple of arguments for forward, or a list that starts with a method."""
    path = str(output_path(f"{name}.pt"))
    torch.jit.save(module if isinstance(module, torch.jit.ScriptModule) else torch.jit.script(module), path, **options)
    record_steps(name, path, calls, records_state)
