// Values as a pickle of protocol 2, with only the opcodes and names that `torch.load(weights_only=True)` accepts.
import { IValue } from "../c10/tuple.ts";
import { Complex } from "../complex.ts";
import { Dtype, uint8 } from "../dtype.ts";
import { PythonObject } from "../python-object.ts";
import { describeValue } from "../runtime/errors.ts";
import { isBuiltIn } from "../runtime/scope.ts";
import { isPlainObject } from "../runtime/wire.ts";
import { Storage } from "../storage.ts";
import { Tensor } from "../tensor.ts";
import { MAX_NESTING } from "./limits.ts";
import { ByteWriter, type Output } from "./output.ts";
import { writeZip } from "./zip-writer.ts";

/** Named as in Python's `pickletools`. */
const OP = {
  proto2: "\x80\x02",
  stop: ".",
  mark: "(",
  none: "N",
  newTrue: "\x88",
  newFalse: "\x89",
  binInt: "J",
  long1: "\x8a",
  binFloat: "G",
  binUnicode: "X",
  tuple: "t",
  emptyList: "]",
  appends: "e",
  emptyDict: "}",
  setItems: "u",
  global: "c",
  reduce: "R",
  binPersId: "Q",
  longBinPut: "r",
  longBinGet: "j",
};

const STORAGE_CLASSES: Readonly<Record<string, string>> = {
  bool: "Bool",
  uint8: "Byte",
  int8: "Char",
  int16: "Short",
  int32: "Int",
  int64: "Long",
  float16: "Half",
  bfloat16: "BFloat16",
  float32: "Float",
  float64: "Double",
  complex64: "ComplexFloat",
  complex128: "ComplexDouble",
};

/** Something to write that is no value of the user's: a name, a call of one, or a storage. */
type Instruction = () => void;

interface SavedStorage {
  readonly storage: Storage;
  readonly key: string;
  /** A storage has one dtype in the file. Tensors of another say their own. */
  readonly dtype: Dtype;
}

const encoder = /* @__PURE__ */ new TextEncoder();

function isHashable(value: unknown, depth = 0): boolean {
  if (Array.isArray(value))
    return Object.isFrozen(value) && depth < MAX_NESTING && value.every((item) => isHashable(item, depth + 1));
  return !isPlainObject(value) && !isBuiltIn(value, "Map") && !isBuiltIn(value, "Set");
}

class Pickler {
  readonly storages = new Map<string, SavedStorage>();
  readonly #out = new ByteWriter();
  /** Objects by identity, and Python's names. */
  readonly #memo = new Map<object | string, number>();
  /** The keys that lead to the value that is being written. */
  readonly #path: unknown[] = [];
  readonly #unfinished = new Set<object>();

  run(value: unknown): Uint8Array {
    this.#out.latin1(OP.proto2);
    this.#value(value);
    return this.#out.latin1(OP.stop).written();
  }

  #refuse(fault: string, ErrorClass = TypeError): never {
    const path = this.#path.slice(0, 20).map((key) => `[${describeValue(key)}]`);
    throw new ErrorClass(`cannot save value${path.join("")}: ${fault}`);
  }

  #child(key: unknown, value: unknown): void {
    if (this.#path.push(key) > MAX_NESTING)
      this.#refuse(`it is nested more than ${String(MAX_NESTING)} deep`, RangeError);
    this.#value(value);
    this.#path.pop();
  }

  #key(key: unknown): void {
    if (!isHashable(key))
      this.#refuse(`Python cannot hash ${describeValue(key)}: use a frozen array, which is a tuple`);
    this.#child(key, key);
  }

  #value(value: unknown): void {
    if (value === null || value === undefined) this.#out.latin1(OP.none);
    else if (typeof value === "boolean") this.#out.latin1(value ? OP.newTrue : OP.newFalse);
    else if (typeof value === "number") this.#number(value);
    else if (typeof value === "bigint") this.#long(value);
    else if (typeof value === "string") this.#text(encoder.encode(value));
    else if (typeof value !== "object") this.#refuse(`Python has no value like ${describeValue(value)}`);
    else if (!this.#recall(value)) this.#object(value);
  }

  #number(value: number): void {
    if (!Number.isSafeInteger(value) || Object.is(value, -0)) this.#out.latin1(OP.binFloat).bigEndianDouble(value);
    else if ((value | 0) === value) this.#out.latin1(OP.binInt).fields("4", value);
    else this.#long(BigInt(value));
  }

  #long(value: bigint): void {
    const MOST_BYTES = 255;
    const bytes: number[] = [];
    for (let rest = value; bytes.length === 0 || BigInt.asIntN(8 * bytes.length, value) !== value; rest >>= 8n) {
      if (bytes.push(Number(rest & 0xffn)) > MOST_BYTES)
        this.#refuse(`PyTorch reads integers of at most ${String(MOST_BYTES)} bytes`, RangeError);
    }
    this.#out.latin1(OP.long1).bytes(Uint8Array.of(bytes.length, ...bytes));
  }

  #text(utf8: Uint8Array): void {
    this.#out.latin1(OP.binUnicode).fields("4", utf8.length).bytes(utf8);
  }

  #recall(key: object | string): boolean {
    const index = this.#memo.get(key);
    if (index !== undefined) this.#out.latin1(OP.longBinGet).fields("4", index);
    return index !== undefined;
  }

  #remember(key: object | string): void {
    this.#out.latin1(OP.longBinPut).fields("4", this.#memo.size);
    this.#memo.set(key, this.#memo.size);
  }

  #object(value: object): void {
    if (Array.isArray(value) && !Object.isFrozen(value)) {
      this.#container(value, OP.emptyList, OP.appends, () => {
        this.#elements(value);
      });
    } else if (isPlainObject(value) || isBuiltIn(value, "Map")) {
      this.#container(value, OP.emptyDict, OP.setItems, () => {
        for (const [key, item] of isPlainObject(value) ? Object.entries(value) : (value as Map<unknown, unknown>)) {
          this.#key(key);
          this.#child(key, item);
        }
      });
    } else {
      // These are made from their parts, and so cannot be among them.
      if (this.#unfinished.has(value)) this.#refuse("a tuple or a set contains itself");
      this.#unfinished.add(value);
      this.#madeAtOnce(value);
      this.#unfinished.delete(value);
      this.#remember(value);
    }
  }

  #container(value: object, empty: string, fill: string, writeContent: Instruction): void {
    this.#out.latin1(empty);
    this.#remember(value);
    this.#out.latin1(OP.mark);
    writeContent();
    this.#out.latin1(fill);
  }

  #elements(values: readonly unknown[]): void {
    for (let i = 0; i < values.length; i++) this.#child(i, values[i]);
  }

  #madeAtOnce(value: object): void {
    if (value instanceof Tensor) {
      this.#tensor(value);
    } else if (Array.isArray(value)) {
      this.#out.latin1(OP.mark);
      this.#elements(value);
      this.#out.latin1(OP.tuple);
    } else if (value instanceof Dtype) {
      this.#global("torch", value.name);
    } else if (value instanceof Complex) {
      this.#call("builtins", "complex", [value.real, value.imag]);
    } else if (value instanceof IValue && value.typeName() === "float") {
      this.#out.latin1(OP.binFloat).bigEndianDouble(value.value() as number);
    } else if (value instanceof IValue) {
      this.#value(value.value());
    } else if (isBuiltIn(value, "Uint8Array")) {
      this.#call("_codecs", "encode", [this.#bytesAsText.bind(this, value as Uint8Array), "latin1"]);
    } else if (isBuiltIn(value, "Set")) {
      const writeKeys = (): void => {
        for (const key of value as Set<unknown>) this.#key(key);
      };
      this.#call("builtins", "set", [this.#container.bind(this, [], OP.emptyList, OP.appends, writeKeys)]);
    } else if (value instanceof PythonObject) {
      this.#refuse(`Python would have to run ${value.className} to read it: save its state instead`);
    } else {
      const advice = ArrayBuffer.isView(value) ? ": make a tensor of it with torch.tensor" : "";
      this.#refuse(`Python has no value like ${describeValue(value)}${advice}`);
    }
  }

  /** Protocol 2 has no bytes, so each is written as the letter with its number. */
  #bytesAsText(bytes: Uint8Array): void {
    const utf8 = new Uint8Array(2 * bytes.length);
    let length = 0;
    for (const byte of bytes) {
      if (byte >= 0x80) utf8[length++] = 0xc0 | (byte >> 6);
      utf8[length++] = byte >= 0x80 ? byte & 0xbf : byte;
    }
    this.#text(utf8.subarray(0, length));
  }

  #global(module: string, name: string): void {
    const lines = `${module}\n${name}\n`;
    if (this.#recall(lines)) return;
    this.#out.latin1(OP.global + lines);
    this.#remember(lines);
  }

  /** Among `parts`, an array is a tuple of such parts, and a function an Instruction. */
  #tuple(parts: readonly unknown[]): void {
    this.#out.latin1(OP.mark);
    for (const part of parts) {
      if (typeof part === "function") (part as Instruction)();
      else if (Array.isArray(part)) this.#tuple(part);
      else this.#value(part);
    }
    this.#out.latin1(OP.tuple);
  }

  #call(module: string, name: string, parts: readonly unknown[]): void {
    this.#global(module, name);
    this.#tuple(parts);
    this.#out.latin1(OP.reduce);
  }

  #storageOf(tensor: Tensor): SavedStorage {
    const storage = tensor.untypedStorage();
    const identity = `${String(storage.dataPtr())}+${String(storage.byteLength)}`;
    const { dtype } = tensor;
    const saved = this.storages.get(identity) ?? {
      storage,
      key: String(this.storages.size),
      dtype: dtype.name in STORAGE_CLASSES && storage.byteLength % dtype.itemsize === 0 ? dtype : uint8,
    };
    this.storages.set(identity, saved);
    return saved;
  }

  #tensor(tensor: Tensor): void {
    const { dtype, shape } = tensor;
    if (tensor.isMeta) {
      this.#call("torch._utils", "_rebuild_meta_tensor_no_storage", [dtype, shape, tensor.stride(), false]);
      return;
    }
    const saved = this.#storageOf(tensor);
    const storage: Instruction = () => {
      const storageClass = this.#global.bind(this, "torch", `${STORAGE_CLASSES[saved.dtype.name] ?? ""}Storage`);
      this.#tuple(["storage", storageClass, saved.key, "cpu", saved.storage.byteLength / saved.dtype.itemsize]);
      this.#out.latin1(OP.binPersId);
    };
    const hooks = this.#call.bind(this, "collections", "OrderedDict", []);
    const parts = [storage, tensor.storageOffset(), shape, tensor.stride(), false, hooks];
    if (dtype === saved.dtype) this.#call("torch._utils", "_rebuild_tensor_v2", parts);
    else this.#call("torch._utils", "_rebuild_tensor_v3", [...parts, dtype]);
  }
}

/** The archive that `torch.save` writes. It makes handles, which must live until it has been written. */
export function writeCheckpoint(value: unknown): Output {
  const pickler = new Pickler();
  const stored = (bytes: Uint8Array): Storage => Storage.allocate(bytes.length).write(bytes);
  return writeZip([
    ["archive/data.pkl", stored(pickler.run(value))],
    ["archive/byteorder", stored(encoder.encode("little"))],
    ...Array.from(pickler.storages.values(), ({ key, storage }) => [`archive/data/${key}`, storage] as const),
    ["archive/version", stored(encoder.encode("3\n"))],
  ]);
}
