/* global addToLibrary */
// An Emscripten library. A browser refuses to put random values straight into shared memory, which threads use.
addToLibrary({
  $randomFill__deps: [],
  $randomFill: (view) => view.set(crypto.getRandomValues(new Uint8Array(view.length))),
});
