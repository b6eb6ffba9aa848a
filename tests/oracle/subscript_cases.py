"""Python subscripts, each with what reading and assigning through it gives."""

import torch

from values import encode, write_json

torch.manual_seed(0)
mask = torch.rand(4, 5) > 0.5
rows = torch.tensor([[3], [0]])
SUBSCRIPTS = [
    (1,),
    (-1, 2, 0),
    (..., slice(1, 5, 2), None),
    (slice(None), None, slice(-2, None)),
    (slice(3, 1),),
    (None, ..., -1),
    ([2, 0],),
    (slice(None), [4, 1], [0, 5]),
    (rows, slice(None), [1, 2]),
    (0, slice(None), [1, 2]),
    (mask,),
    (mask, slice(1, 3)),
    (..., [True, False, True, False, False, True]),
    (torch.tensor(2), None),
    (True,),
    (False, 1),
    ([],),
]


def spelled(index):
    if isinstance(index, slice):
        return ":".join("" if part is None else str(part) for part in (index.start, index.stop, index.step))
    return "..." if index is ... else index


def case(subscript):
    x = torch.arange(120.0).reshape(4, 5, 6)
    read = x[subscript]
    filled, assigned = x.clone(), x.clone()
    filled[subscript] = -7
    assigned[subscript] = -read
    results = {"read": read, "isView": read._is_view(), "filled": filled, "assigned": assigned}
    return {"indices": encode([spelled(index) for index in subscript])} | {
        key: encode(value) for key, value in results.items()
    }


write_json("subscripts", [case(subscript) for subscript in SUBSCRIPTS])
