"""PyTorch's gradients of single ATen calls, in the form that tests/support/gradients.js reads."""

import contextlib
import re

import torch
from torch.utils._pytree import tree_map_only

from recording import SEED, tensors_in
from values import encode

# Each vector of these results may be scaled by a sign or a phase, so only their magnitudes are differentiated.
UP_TO_PHASE = re.compile(r"aten::_?(linalg_)?(svd|eigh?)$")


def is_differentiable(tensor):
    return tensor.is_floating_point() or tensor.is_complex()


def copy_with_layout(tensor):
    tensor = tensor.detach().resolve_conj().resolve_neg()
    storage = tensor.untyped_storage().clone()
    return torch.empty(0, dtype=tensor.dtype).set_(storage, tensor.storage_offset(), tensor.shape, tensor.stride())


def pull_back(outputs, leaves, creates_graph=False):
    """Gradients for random cotangents, and their record. A leaf that is not reached gets zeros."""
    chosen = [i for i, output in enumerate(outputs) if output.requires_grad]
    generator = torch.Generator().manual_seed(SEED)
    cotangents = [torch.randn(outputs[i].shape, dtype=outputs[i].dtype, generator=generator) for i in chosen]
    found = torch.autograd.grad(
        [outputs[i] for i in chosen], leaves, cotangents, create_graph=creates_graph, allow_unused=True
    )
    found = [torch.zeros_like(leaf) if each is None else each for each, leaf in zip(found, leaves, strict=True)]
    return found, {"outputs": chosen, "cotangents": encode(cotangents), "gradients": encode(found)}


def differentiate(op, arguments, positions, order):
    """With respect to the tensors at `positions` among the arguments. Raises where PyTorch cannot."""
    args, kwargs = tree_map_only(torch.Tensor, copy_with_layout, arguments)
    case = {"op": op.name(), "inputs": encode([*args, *([kwargs] if kwargs else [])], keeps_layout=True)}
    leaves = [tensors_in((args, kwargs))[i].requires_grad_() for i in positions]
    first = op._schema.arguments[0].alias_info
    writes = bool(first and first.is_write)
    torch.default_generator.manual_seed(SEED)
    outputs = tensors_in(op(*([args[0].clone(), *args[1:]] if writes else args), **kwargs))
    takes_magnitudes = bool(UP_TO_PHASE.match(op.name()))
    outputs = [output.abs() for output in outputs] if takes_magnitudes else outputs
    orders = []
    for remaining in reversed(range(order)):
        outputs, record = pull_back(outputs, leaves, remaining > 0)
        orders.append(record)
    return case | {
        "seed": SEED,
        "leaves": positions,
        "writes": writes,
        "magnitudes": takes_magnitudes,
        "orders": orders,
    }


def gradient_case(op, arguments, order=1):
    """For every argument that PyTorch differentiates, or None if there is none."""

    def attempt(positions):
        with contextlib.suppress(Exception):
            return differentiate(op, arguments, positions, order)

    candidates = [i for i, tensor in enumerate(tensors_in(arguments)) if is_differentiable(tensor)]
    case = candidates and attempt(candidates)
    if case or len(candidates) < 2:
        return case or None
    accepted = [i for i in candidates if attempt([i])]
    return attempt(accepted) if accepted else None
