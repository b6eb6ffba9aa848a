"""The overloads that make up Core ATen."""

import torch

from values import write_json


def is_core(schema):
    packet = getattr(torch.ops.aten, schema.name.removeprefix("aten::"), None)
    return torch.Tag.core in getattr(getattr(packet, schema.overload_name or "default", None), "tags", [])


schemas = [schema for schema in torch._C._jit_get_all_schemas() if schema.name.startswith("aten::")]
write_json("names", [str(schema).split("(")[0] for schema in schemas if is_core(schema)])
