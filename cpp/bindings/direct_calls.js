/* global addToLibrary, wasmTable */
// An Emscripten library. With a 4 GB heap, embind looks a function up and spreads its arguments on every call, only to
// make a returned address unsigned. This replacement looks it up once.
addToLibrary({
  $getDynCaller__deps: ["$wasmTable"],
  $getDynCaller: (signature, pointer) => {
    const call = wasmTable.get(pointer);
    return signature[0] === "p" ? (...args) => call(...args) >>> 0 : call;
  },
});
