// Emscripten's output, which the build puts in place of this name.
declare module "emscripten-glue" {
  interface Options {
    wasmMemory: WebAssembly.Memory;
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  }
  export default function createModule(options: Options): Promise<unknown>;
}
