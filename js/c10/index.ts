// `torch.c10`: the C++ core's own types. docs/core-types.md maps each member to its C++ name.
export {
  type DispatchKey,
  DispatchKeySet,
  excludeDispatchKeys,
  includeDispatchKeys,
  PODLocalDispatchKeySet,
} from "./dispatch-keys.ts";
export { TensorArg, TensorGeometry, TensorGeometryArg } from "./geometry.ts";
export { NativeArray } from "./native-array.ts";
export { IValue, Tuple, TupleElements, TupleType } from "./tuple.ts";
export { ScalarType, TypedMemory, TypeIdentifier, TypeMeta } from "./type-meta.ts";
export { type Deleter, UniqueVoidPtr } from "./unique-void-ptr.ts";
