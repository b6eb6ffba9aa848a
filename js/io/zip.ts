// The directory of a zip file.
import { type Entry as ZipEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-reader.js";
import { FormatError, NotSupportedError, TorchError } from "../runtime/errors.ts";
import { damaged, type Entry } from "./entry.ts";
import { MAX_ENTRIES } from "./limits.ts";
import { type ByteSource, readBytes, readCount } from "./source.ts";

export const LOCAL_HEADER = { signature: 0x04034b50, size: 30 };
export const ZIP64_LOCATOR_SIGNATURE = 0x07064b50;

const STORED = 0;
const DEFLATED = 8;
// Distances from the end of a file that has zip64 records and no comment.
const ZIP64_COUNT_FROM_END = 66;
const LOCATOR_FROM_END = 42;
const COUNT_FROM_END = 12;

function checkCount(count: number): void {
  if (count > MAX_ENTRIES)
    throw new FormatError(`the archive has more than the limit of ${String(MAX_ENTRIES)} entries`);
}

/**
 * PyTorch ends even a small archive with zip64 records. zip.js looks for those only when the classic record's fields
 * overflow, and otherwise takes them for a shift of the directory, which for some name lengths it gets wrong. So it
 * is shown the classic record with an overflowed count of entries.
 */
async function openDirectory(source: ByteSource): Promise<AsyncGenerator<ZipEntry>> {
  const locator = new DataView((await readBytes(source, source.size - LOCATOR_FROM_END, 4)).buffer);
  const isZip64 = locator.byteLength === 4 && locator.getUint32(0, true) === ZIP64_LOCATOR_SIGNATURE;
  if (isZip64) checkCount(await readCount(source, source.size - ZIP64_COUNT_FROM_END));
  const readUint8Array = async (offset: number, length: number): Promise<Uint8Array> => {
    const bytes = await readBytes(source, offset, length);
    if (isZip64 && offset + bytes.length === source.size) bytes.fill(0xff, -COUNT_FROM_END, 2 - COUNT_FROM_END);
    return bytes;
  };
  return new ZipReader({ size: source.size, readUint8Array } as never).getEntriesGenerator();
}

function toEntry(source: ByteSource, path: string, listed: ZipEntry): Entry {
  const { offset, compressionMethod, compressedSize, uncompressedSize: size } = listed;
  const isReadable = !listed.encrypted && (compressionMethod === STORED || compressionMethod === DEFLATED);
  return {
    source,
    offset,
    size,
    deflatedSize: compressionMethod === STORED ? undefined : compressedSize,
    checksum: (listed.crc32 ?? 0) >>> 0,
    async readHeader() {
      if (!isReadable)
        throw new NotSupportedError("the archive is encrypted, or compressed other than by deflate: zip it again");
      const header = new DataView((await readBytes(source, offset, LOCAL_HEADER.size)).buffer);
      if (header.byteLength < LOCAL_HEADER.size || header.getUint32(0, true) !== LOCAL_HEADER.signature)
        throw damaged(path, "is not where the directory says");
      return LOCAL_HEADER.size + header.getUint16(26, true) + header.getUint16(28, true);
    },
  };
}

/** An entry that was added under a name that the archive had already. PyTorch may read either. */
function ambiguous(path: string, entry: Entry): Entry {
  const error = `the archive has two different entries named ${JSON.stringify(path)}: zip it again with only one`;
  return { ...entry, checksum: undefined, readHeader: () => Promise.reject(new FormatError(error)) };
}

async function listEntries(source: ByteSource): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>();
  let count = 0;
  for await (const listed of await openDirectory(source)) {
    checkCount(++count);
    const path = listed.filename.replaceAll("\\", "/");
    if (listed.directory || path.endsWith("/")) continue;
    const entry = toEntry(source, path, listed);
    const earlier = entries.get(path) ?? entry;
    const isSame = earlier.size === entry.size && earlier.checksum === entry.checksum;
    entries.set(path, isSame ? entry : ambiguous(path, entry));
  }
  return entries;
}

/** The entries by their paths below the root folder, which is named after the file as it was first saved. */
export async function readZipDirectory(source: ByteSource): Promise<Map<string, Entry>> {
  const entries = await listEntries(source).catch((cause: unknown) => {
    if (cause instanceof TorchError) throw cause;
    const message = "the file is cut short or damaged: its zip directory cannot be read. Download or copy it again.";
    throw new FormatError(message, { cause });
  });
  const marker = /(?<=^|\/)(archive_format|data\.pkl|serialized_exported_program\.json)$/;
  const roots = [...entries.keys()].filter((path) => marker.test(path)).map((path) => path.replace(marker, ""));
  const depthOf = (folder: string): number => folder.split("/").length;
  // Of several that are as shallow, the first is the one that the file began with.
  const [root = ""] = roots.sort((a, b) => depthOf(a) - depthOf(b));
  const inside = [...entries].filter(([path]) => path.startsWith(root));
  return new Map(inside.map(([path, entry]) => [path.slice(root.length), entry]));
}
