"""Small functions that cover TorchScript's language and builtins."""

# TorchScript in PyTorch 2.5 needs the annotations of `typing`.
# ruff: noqa: UP006, UP007, UP035, UP045

import enum
import math
from typing import Any, Dict, List, NamedTuple, Optional, Tuple, Union

import torch
from torch import Tensor

CASES = {}


def case(*calls):
    def register(function):
        CASES[function.__name__] = (function, calls)
        return function

    return register


def random(*shape):
    return torch.randn(shape, generator=torch.Generator().manual_seed(sum(shape)))


@case((7, 2), (-7, 2), (7, -2), (0, 3), (2**40, 3), (1, 0))
def integers(a: int, b: int):
    bits = (a & b, a | b, a ^ b, a << 2, a >> 1)
    return a + b, a - b, a * b, a // b, a % b, a / b, a**2, -a, abs(a), min(a, b), max(a, b), divmod(a, b), bits


@case((7.5, 2), (-7.5, 2), (2.5, -3), (4.0, 1))
def floats(a: float, b: int):
    rounded = (round(a), math.floor(a), math.ceil(a), int(a), float(b), bool(a))
    functions = [
        math.sqrt(abs(a)),
        math.exp(a),
        math.log(abs(a), 2),
        math.atan2(a, b),
        math.degrees(a),
        math.fmod(a, b),
    ]
    limits = (a < float("inf"), a > -float("inf"), a == float("nan"), math.gcd(b, 6), math.factorial(5))
    return a + b, a // b, a % b, a / b, a**b, max(a, b), rounded, functions, limits, math.modf(a)


@case((10,), (3,), (0,))
def loops(n: int):
    total = 0
    visited: List[int] = []
    for i in range(n):
        if i % 2 == 1:
            continue
        if i > 6:
            break
        for j in range(i, -1, -2):
            total += j
        visited.append(i)
    while True:
        total = total * 2 + 1
        if total > 100:
            break
    for index, (a, b) in enumerate(zip(visited, visited[::-1])):  # noqa: B905
        if a == b + 2:
            return index, visited
    return total, [v * v for v in visited]


@case(([3, 1, 2],), ([5, 5, 4, 9, 1],), ([],))
def lists(values: List[int]):
    alias = values
    alias.append(7)
    made = [1, 2]
    before = len(made)
    made.extend(values)
    made.insert(-1, 0)
    made[0] = made.pop()
    made.remove(2)
    del made[1]
    ordered = sorted(made)
    made.sort(reverse=True)
    copied = made.copy()
    copied.reverse()
    grid = [[0] * 2 for _ in range(2)]
    grid[0][1] = 5
    facts = (before, 7 in made, made.count(5), made.index(7), sum(made), max(made), any(made), made == copied)
    return made, ordered, copied, made[1:-1], made[::-2], made + [4], grid, facts


@case((["a", "b", "a"], "a"), (["c"], "x"))
def dicts(words: List[str], key: str):
    counts: Dict[str, int] = {}
    for word in words:
        counts[word] = counts.get(word, 0) + 1
    fixed = {1: "one", 2: "two"}
    fixed[len(words)] = "many"
    other = dict(counts)
    other.update({"z": 26, "y": 25})
    other.setdefault("w", 3)
    del other["y"]
    popped = other.pop("z"), other.pop("q", -1), other.popitem()
    return counts[key], list(counts.keys()), list(counts.values()), list(counts.items()), fixed, other, popped


@case(("Hello, big World", 2.5), ("  a little\tcode ", 3.0), ("abc123", 0.1))
def strings(text: str, number: float):
    formats = ["{} is {} or {}".format(text, number, [1, 2]), "%s: %d %f" % (text, 3, number)]  # noqa: UP031, UP032
    formats += [str(True), str((1, "a"))]
    parts = (text.split(), text.split("l"), text.rsplit(" ", 1), text.partition(","), "-".join(["x", text]))
    changed = [text.upper(), text.lower(), text.strip(), text.replace("l", "LL"), text.title(), text.center(21, "*")]
    found = (
        text.find("o"),
        text.rfind("o"),
        text.count("l"),
        text.startswith("He"),
        text.endswith("23"),
        "big" in text,
    )
    kinds = [text.isalnum(), text.isdigit(), text.islower(), text < "b"]
    return formats, parts, changed, found, kinds, len(text), text[:1] + "\n\"'\\ü", ord("a"), int("12"), hex(255)


class Point(NamedTuple):
    x: Tensor
    scale: float


@case((Point(random(2), 2.0), None), (Point(random(3), 0.5), (1, random(3))))
def tuples(point: Point, extra: Optional[Tuple[int, Tensor]]):
    x, scale = point
    if extra is not None:
        x = x + extra[1] * extra[0]
    best = x.max(0)
    return Point(x * point.scale, scale + 1), (x, (scale, None))[1:], best.values + best.indices


@case((None, True), ([1], True), (None, False))
def optionals(values: Optional[List[int]], flag: bool):
    if values is not None:
        values.append(2)
    total: Optional[int] = None
    for i in range(3 if flag else 0):
        total = i if total is None else total + i
    return -1 if values is None else len(values), total


@case((1, [1]), ("a", random(2)), (random(2), (1, 2.5)), (None, {"a": 1}))
def unions(value: Union[int, str, Tensor, None], anything: Any):
    is_list = isinstance(anything, List[int])
    if isinstance(value, int):
        return str(value + 1), is_list
    if isinstance(value, Tensor):
        return str(value.dim()), isinstance(anything, (Tensor, Tuple[int, float]))
    return "none" if value is None else "text", isinstance(anything, Tensor)


@torch.jit.script
class Counter:
    def __init__(self, start: int):
        self.count = start
        self.seen: List[Tensor] = []

    def add(self, x: Tensor, step: int = 1):
        self.count += step
        self.seen.append(x)
        return self

    @staticmethod
    def twice(n: int):
        return 2 * n

    def __enter__(self):
        self.count += 100
        return self

    def __exit__(self, kind: Any, value: Any, trace: Any):
        self.count = -self.count


class Color(enum.Enum):
    RED = 1
    GREEN = 2


@case((random(2), 0), (random(3), 1))
def classes(x: Tensor, which: int):
    counters = [Counter(0), Counter(Counter.twice(5))]
    with counters[which] as counter:
        counter.add(x).add(x + 1, step=3)
    color = Color.RED if which == 0 else Color.GREEN
    return [each.count for each in counters], torch.stack(counter.seen), color.name, color.value, color == Color.RED


@case((random(2, 3), 1), (random(3), 1), (random(2, 3), -1), (random(2, 3), 5))
def raising(x: Tensor, index: int):
    assert x.dim() == 2, "two dimensions are needed"
    if index < 0:
        raise ValueError(f"{index} is negative")
    return x[index]


@case((random(2, 3),), (random(4, 1),), (random(2, 3).double(),), (random(3, 2, 3),))
def overloads(x: Tensor):
    arithmetic = [x + 1, 2 - x, x * 0.5, x / 2, x**2, 2**x, x % 2, torch.add(x, x, alpha=2), x.clamp(min=0), x // 0.3]
    casts = [
        x.to(torch.int32),
        x.to(x.device),
        x.to(x.device, torch.float64),
        x.long().to(x),
        x.type_as(x > 0),
        x.cpu(),
    ]
    made = [torch.tensor([[1, 2], [3, 4]]), torch.tensor(x.size(0) / 2), torch.as_tensor([True]), x.new_ones(x.shape)]
    made += [torch.arange(x.numel(), dtype=x.dtype), torch.full([2], len(x)), torch.zeros(x.shape[:1], device=x.device)]
    reduced = [x.max(), x.max(0)[1], x.max(x * 2), x.sum(-1, keepdim=True), x.std(), torch.where(x > 0, x, 0.0)]
    indexed = [x[0], x[..., None, -1], x[x > 0], x[:, [0]], x.T if x.dim() == 2 else x.mT]
    values: List[float] = x.flatten().tolist()
    facts = (x.is_floating_point(), x.is_cuda, x.is_contiguous(), x.stride(), x.dtype == torch.float32, x.sum().item())
    return arithmetic, casts, made, reduced, indexed, values, facts, bool(x.sum() > 0), x.chunk(2)


@case((random(2, 3), 2), (random(2, 3), 0), (random(2, 3), 40))
def aliasing(x: Tensor, n: int):
    zeros = torch.zeros(3)
    held = [zeros, x * 2]
    for i in range(n):
        held[i % 2].add_(1)
    y = x + 1
    by_name = {"y": y}
    y.relu_()
    chosen = torch.ones(3) if n > 1 else zeros
    chosen.mul_(3)
    x[0] = 5
    x[1, x[1] > 0] = -1.0
    return zeros + 0, held[1], by_name["y"], chosen


@case((random(2),), (random(5),))
def forking(x: Tensor):
    future = torch.jit.fork(torch.add, x, x)
    with torch.no_grad():
        return torch.jit.wait(future) * complex(1, -2)
