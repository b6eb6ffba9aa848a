// A zip file as PyTorch writes one: nothing compressed, and each entry aligned so that it can be mapped into memory.
import type { Storage } from "../storage.ts";
import { crc32, viewBytes } from "./heap-bytes.ts";
import { ByteWriter, type Output } from "./output.ts";
import { LOCAL_HEADER, ZIP64_LOCATOR_SIGNATURE } from "./zip.ts";

const ALIGNMENT = 64;
const ZIP64_VERSION = 45;
/** 1 January 1980, so that equal values give equal files. */
const DATE = 0x21;
const PADDING = { id: 0x4246, headerSize: 4 };
const DIRECTORY_SIGNATURE = 0x02014b50;
const ZIP64_END = { signature: 0x06064b50, restSize: 44 };
const END_SIGNATURE = 0x06054b50;

function writeEnd(directory: ByteWriter, count: number, start: number): void {
  const size = directory.length;
  const shortCount = Math.min(count, 0xffff);
  directory
    .fields("482244", ZIP64_END.signature, ZIP64_END.restSize, ZIP64_VERSION, ZIP64_VERSION, 0, 0)
    .fields("8888", count, count, size, start)
    .fields("4484", ZIP64_LOCATOR_SIGNATURE, 0, start + size, 1)
    .fields("42222442", END_SIGNATURE, 0, 0, shortCount, shortCount, size, start, 0);
}

/** The paths must be ASCII. */
export function writeZip(entries: Iterable<readonly [string, Storage]>): Output {
  const headers = new ByteWriter();
  const directory = new ByteWriter();
  let offset = 0;
  const parts = Array.from(entries, ([path, storage]) => {
    const [address, size, headerStart] = [storage.dataPtr(), storage.byteLength, headers.length];
    const unpadded = LOCAL_HEADER.size + path.length + PADDING.headerSize;
    const padding = (ALIGNMENT - ((offset + unpadded) % ALIGNMENT)) % ALIGNMENT;
    // Version, flags, method, time, date, checksum, both sizes and the length of the name.
    const common = ["222224442", ZIP64_VERSION, 0, 0, 0, DATE, crc32(address, size), size, size, path.length] as const;
    headers
      .fields("4", LOCAL_HEADER.signature)
      .fields(...common)
      .fields("2", PADDING.headerSize + padding);
    headers.latin1(path).fields("22", PADDING.id, padding).bytes(new Uint8Array(padding));
    directory.fields("42", DIRECTORY_SIGNATURE, ZIP64_VERSION).fields(...common);
    directory.fields("222244", 0, 0, 0, 0, 0, offset).latin1(path);
    offset += unpadded + padding + size;
    return { headerStart, headerEnd: headers.length, address, size };
  });
  if (offset >= 0xffffffff) throw new RangeError("a file of more than 4 GiB cannot be saved: split the value");
  writeEnd(directory, parts.length, offset);
  return {
    size: offset + directory.length,
    writeTo(append) {
      for (const { headerStart, headerEnd, address, size } of parts) {
        append(headers.written(headerStart, headerEnd));
        append(viewBytes(address, size));
      }
      append(directory.written());
    },
  };
}
