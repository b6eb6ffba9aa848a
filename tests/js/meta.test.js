// torch.compile and TorchScript learn shapes by running operators on meta tensors.
import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { operatorNamed, sketch, tensorsIn } from "../support/replay.js";
import { scoped } from "../support/scoped.js";
import { decode } from "../support/values.js";

/** Their results' shapes may depend on values, or their results are values. */
const NEED_VALUES = `_ctc_loss _local_scalar_dense _unique2 allclose argwhere bincount ctc_loss equal index index_put
  index_put_ is_nonzero item masked_select narrow nonzero nonzero_numpy one_hot repeat_interleave tensor_split to
  unique_consecutive unique_dim`.split(/\s+/);

function asMeta(value) {
  if (value instanceof torch.Tensor) {
    const storage = torch.empty([value.untypedStorage().byteLength], { dtype: torch.uint8, device: "meta" });
    return storage.untypedStorage().asTensor(value.dtype).asStrided(value.shape, value.stride(), value.storageOffset());
  }
  if (Array.isArray(value)) return value.map(asMeta);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, key === "device" ? "meta" : asMeta(item)]),
  );
}

function outcomeOf({ op, inputs }, convert) {
  try {
    const typeOf = ({ dtype, shape }) => `${dtype.name}[${shape}]`;
    return torch.scope(() =>
      tensorsIn(operatorNamed(op)(...convert(decode(inputs))))
        .map(typeOf)
        .join(),
    );
  } catch (error) {
    return error;
  }
}

function findFault(call) {
  const [real, meta] = [(values) => values, asMeta].map((convert) => outcomeOf(call, convert));
  if (typeof real !== "string" || real === meta) return [];
  const mayRefuse = NEED_VALUES.includes(/::(\w+)/.exec(call.op)[1]);
  return mayRefuse && meta instanceof torch.NotSupportedError
    ? []
    : `${call.op} on ${sketch(call.inputs)}: expected ${real}, but got ${meta}`;
}

test("every operator gives meta tensors the shapes and dtypes that it gives real ones", () => {
  const cases = casesOf("operator_cases");
  const calls = cases.names.flatMap((name) => Object.values(cases.json(name).dtypes.float32?.groups ?? {}).flat());
  expect(calls.length).toBeGreaterThan(5000);
  expect(calls.flatMap(findFault).slice(0, 10)).toEqual([]);
});

scoped("a layer with meta weights gives meta results for a real input", () => {
  const F = torch.nn.functional;
  const x = torch.ones([1, 3, 8, 8]);
  const weight = (...shape) => torch.empty(shape, { device: "meta" });
  const results = [
    F.conv2d(x, weight(2, 3, 3, 3)),
    F.convTranspose2d(x, weight(3, 2, 3, 3)),
    F.rmsNorm(x, [8], weight(8)),
  ];
  expect(results.map(({ device, shape }) => `${device} ${shape}`)).toEqual([
    "meta 1,2,6,6",
    "meta 1,2,10,10",
    "meta 1,3,8,8",
  ]);
});
