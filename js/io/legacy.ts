// What `torch.save` wrote before PyTorch 1.6, as the entries of the archive that it writes now.
import { callNative } from "../runtime/calls.ts";
import { FormatError } from "../runtime/errors.ts";
import { damaged, type Entry, withBytes } from "./entry.ts";
import { type ByteSource, readCount } from "./source.ts";

/** See cpp/formats/checkpoint.h. */
interface Layout {
  pickleStart: number;
  pickleEnd: number;
  storagesStart: number;
  storages: [key: string, count: number | bigint, itemsize: number][];
}

const COUNT_SIZE = 8;

function cutShort(): FormatError {
  return new FormatError("the file is cut short: download or copy it again");
}

/** Nothing says how long the pickles are, so ever longer starts of the file are tried. */
async function readLayout(source: ByteSource): Promise<Layout> {
  for (let length = 2 ** 18; ; length *= 4) {
    const layout = await withBytes(source, 0, Math.min(length, source.size), (start) =>
      callNative("Checkpoint.layOutLegacy", start),
    );
    if (layout) return layout as Layout;
    if (length >= source.size) throw cutShort();
  }
}

export async function readLegacyDirectory(source: ByteSource): Promise<Map<string, Entry>> {
  const { pickleStart, pickleEnd, storagesStart, storages } = await readLayout(source);
  const entries = new Map<string, Entry>([
    ["data.pkl", { source, offset: pickleStart, size: pickleEnd - pickleStart }],
  ]);
  let end = storagesStart;
  for (const [key, count, itemsize] of storages) {
    const [path, offset, size] = [`data/${key}`, end, Number(count) * itemsize];
    const readHeader = async (): Promise<number> => {
      if ((await readCount(source, offset)) !== count) throw damaged(path, "has another size than its tensors need");
      return COUNT_SIZE;
    };
    entries.set(path, { source, offset, size, readHeader });
    end += COUNT_SIZE + size;
  }
  if (end > source.size) throw cutShort();
  return entries;
}
