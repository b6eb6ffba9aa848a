// Where the package's own files are, wherever a bundler has put them.

export type BinaryName = `${"plain" | "relaxed"}${"" | "-threads"}`;
export type BinaryLocations = Readonly<Record<BinaryName, string>>;

let relocated: BinaryLocations | undefined;

/** Before version 8, Vite's development server moves a package's script away from the files beside it. */
export function packageFile(url: URL): string {
  const moved = url.href.replace(/\/node_modules\/\.vite\/deps\//, "/node_modules/torch-wasm/dist/");
  // Next.js gives a stand-in for a URL, which holds only a path.
  return moved.startsWith("/") && "location" in globalThis ? location.origin + moved : moved;
}

export function binaryLocations(): BinaryLocations {
  // Bundlers find and copy files that are named in exactly this form.
  return (
    relocated ?? {
      plain: packageFile(new URL("./torch-plain.wasm", import.meta.url)),
      "plain-threads": packageFile(new URL("./torch-plain-threads.wasm", import.meta.url)),
      relaxed: packageFile(new URL("./torch-relaxed.wasm", import.meta.url)),
      "relaxed-threads": packageFile(new URL("./torch-relaxed-threads.wasm", import.meta.url)),
    }
  );
}

/** For the worker's script, which bundlers copy without looking inside. */
export function relocateBinaries(locations: BinaryLocations): void {
  relocated = locations;
}
