import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";

/** An archive of pairs of a name and its bytes, or its text with one letter for each byte. */
export async function zip(entries, level = 0) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { level, useWebWorkers: false });
  for (const [name, content] of entries)
    await writer.add(name, new Uint8ArrayReader(typeof content === "string" ? latin1(content) : content));
  return writer.close();
}

/** An archive zipped again, with `edit(name, bytes)` giving each entry's new bytes, or null to drop it. */
export async function rezip(archive, edit = (name, bytes) => bytes, { level = 0, prefix = "" } = {}) {
  const entries = [];
  for (const entry of await new ZipReader(new Uint8ArrayReader(archive), { useWebWorkers: false }).getEntries()) {
    const bytes = edit(entry.filename, await entry.getData(new Uint8ArrayWriter()));
    if (bytes) entries.push([prefix + entry.filename, bytes]);
  }
  return zip(entries, level);
}

export function latin1(text) {
  return new Uint8Array(Buffer.from(text, "latin1"));
}
