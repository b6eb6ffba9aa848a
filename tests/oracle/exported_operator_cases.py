"""For each OpInfo entry, a default export of a module that calls it on a few float32 samples, with its results."""

import contextlib
import logging
import os

import torch
from torch.testing._internal.common_utils import noncontiguous_like
from torch.utils._pytree import tree_flatten, tree_leaves, tree_unflatten

from exporting import Lambda
from op_database import few, for_each_entry, samples_of, tolerance_of
from recording import SEED, aliases_of, allowance, widen
from values import encode, output_path, write_json

logging.disable(logging.CRITICAL)


def module_for(info, samples):
    """Its inputs are the samples' tensors, and its outputs all that the calls give."""
    leaves, layout = tree_flatten([(sample.input, sample.args, sample.kwargs) for sample in samples])

    def forward(self, *tensors):
        given = iter(tensors)
        calls = tree_unflatten([next(given) if torch.is_tensor(leaf) else leaf for leaf in leaves], layout)
        return tree_leaves([info.op(first, *args, **kwargs) for first, args, kwargs in calls])

    return Lambda(forward), [leaf.detach().clone() for leaf in leaves if torch.is_tensor(leaf)]


def record_call(source, program, inputs):
    call = {"inputs": encode(inputs, keeps_layout=True), "seed": SEED}
    module = program.module(check_guards=False)
    operators = [node.target for node in program.graph.nodes if isinstance(node.target, torch._ops.OpOverload)]
    exact = []
    if not any(torch.Tag.nondeterministic_seeded in op.tags for op in operators):
        with contextlib.suppress(Exception):
            exact = source(*map(widen, inputs))
    torch.manual_seed(SEED)
    outputs = module(*inputs)
    call |= {"output": encode(outputs), "aliases": aliases_of(inputs, outputs)}
    for encoded, output, precise in zip(call["output"], outputs, exact, strict=False):
        if torch.is_tensor(output):
            encoded |= allowance(output, precise, all(torch.Tag.pointwise in op.tags for op in operators))
    return call


def write_entry(info):
    if not info.supports_dtype(torch.float32, "cpu"):
        return
    samples = samples_of(info, torch.float32)
    # Some samples cannot be exported, such as those that read a tensor's value in Python.
    for chosen in (few(samples, 3), samples[:1]):
        with contextlib.suppress(Exception), open(os.devnull, "w") as silence, contextlib.redirect_stderr(silence):
            module, inputs = module_for(info, chosen)
            program = torch.export.export(module, tuple(tensor.clone() for tensor in inputs))
            torch.export.save(program, output_path(f"{info.full_name}.pt2"))
            strided = [noncontiguous_like(tensor.clone()) for tensor in inputs]
            calls = [record_call(module, program, inputs)]
            with contextlib.suppress(RuntimeError):
                calls.append(record_call(module, program, strided))
            names = [
                node.target.name() for node in program.graph.nodes if isinstance(node.target, torch._ops.OpOverload)
            ]
            write_json(
                info.full_name, {"operators": names, "tolerance": tolerance_of(info, torch.float32), "calls": calls}
            )
            return


for_each_entry(write_entry)
