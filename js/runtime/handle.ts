/// <reference lib="esnext.disposable" preserve="true" />
import { DisposedError, forEachEvenIfSomeThrow } from "./errors.ts";
import { releaseHandle, runDeferred } from "./module.ts";
import { noteCreation, noteDisposal, type Origin, reportCollected } from "./origins.ts";

// Some browsers lack the symbol that `using` needs. Compilers look for this one.
(Symbol as { dispose: symbol | undefined }).dispose ??= Symbol.for("Symbol.dispose");

/** The handles that one scope will dispose. */
export type Owner = Handle[];

/** What must be done for a handle once it is gone. It never refers to the handle. */
interface Remains {
  readonly id: number;
  readonly callbacks: (() => void)[];
  readonly origin: Origin | undefined;
}

function free({ id, callbacks }: Remains): void {
  releaseHandle(id);
  forEachEvenIfSomeThrow([runDeferred, ...callbacks], (callback) => {
    callback();
  });
}

const finalizer = new FinalizationRegistry((remains: Remains) => {
  reportCollected(remains.origin);
  free(remains);
});

/**
 * Owns the handles made outside any scope, until the current task's code has run. Only those still alive then go to
 * the finalizer, whose bookkeeping costs more than a small operator.
 */
const unscoped: Owner = [];
let isHandOverScheduled = false;
let currentOwner = unscoped;

/** What the rest of the runtime, but no user, may do with a handle. */
export let internals: {
  /** Throws if the handle has been disposed. */
  idOf(handle: Handle): number;
  ownerOf(handle: Handle): Owner | undefined;
  /** The scope that owns a handle or, with none given, the one that is running. Undefined outside every scope. */
  scopeOf(handle?: Handle): Owner | undefined;
  /** With no owner given, the handle belongs to no scope. */
  moveTo(handle: Handle, owner?: Owner): void;
};

/** Makes `owner` own the handles made from now on, and gives the one before it. */
export function exchangeOwner(owner: Owner): Owner {
  const previous = currentOwner;
  currentOwner = owner;
  return previous;
}

/** Only the runtime can make a handle, since only it has this. */
export const ADOPT = Symbol("adopt");

/** The base of everything that holds memory in the wasm heap. */
export abstract class Handle implements Disposable {
  #id: number;
  /** Whether the reference that came with the handle, which `dispose` and scopes give up, is still held. */
  #isOwned = true;
  #retains = 0;
  #owner: Owner | undefined;
  #position = 0;
  #remains: Remains | undefined;

  static {
    internals = {
      idOf: (handle) => handle.#id || handle.#failAsDisposed(),
      ownerOf: (handle) => handle.#owner,
      scopeOf: (handle) => {
        const owner = handle ? handle.#owner : currentOwner;
        return owner === unscoped ? undefined : owner;
      },
      moveTo: (handle, owner = unscoped) => {
        if (handle.#owner) handle.#join(owner);
      },
    };
  }

  static #handOver = (): void => {
    isHandOverScheduled = false;
    for (const handle of unscoped.splice(0)) {
      handle.#owner = undefined;
      finalizer.register(handle, handle.#ensureRemains(), handle);
    }
  };

  /** @internal */
  constructor(proof: typeof ADOPT, id: number) {
    // Callers in plain JS are not held to the type.
    if ((proof as unknown) !== ADOPT) throw new TypeError(`${new.target.name} cannot be constructed directly`);
    this.#id = id;
    this.#join(currentOwner);
    const origin = noteCreation(new.target);
    if (origin) this.#remains = { id, callbacks: [], origin };
  }

  /** Whether it has been freed. Using it then throws. */
  get disposed(): boolean {
    return this.#id === 0;
  }

  /** One for the handle itself until it is disposed, and one for each `retain`. */
  get refCount(): number {
    return this.#retains + (this.#isOwned ? 1 : 0);
  }

  /** Frees it, or lets the last `release` do that if it is retained. A second call does nothing. */
  dispose(): void {
    if (!this.#isOwned) return;
    this.#isOwned = false;
    if (this.#retains === 0) this.#free();
    else internals.moveTo(this);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Keeps it alive, through `dispose` and the end of its scope, until a matching `release`. */
  retain(): this {
    internals.idOf(this);
    this.#retains++;
    return this;
  }

  /** Undoes a `retain`, or disposes it if there is none. True if that freed it. */
  release(): boolean {
    if (this.disposed) return false;
    if (this.#retains === 0) this.dispose();
    else if (--this.#retains === 0 && !this.#isOwned) this.#free();
    return this.disposed;
  }

  /** Calls `callback` once it has been freed, also by the finalizer, unless the callback refers to the handle. */
  onDispose(callback: () => void): this {
    internals.idOf(this);
    this.#ensureRemains().callbacks.push(callback);
    return this;
  }

  #ensureRemains(): Remains {
    return (this.#remains ??= { id: this.#id, callbacks: [], origin: undefined });
  }

  #join(owner: Owner): void {
    this.#leave();
    this.#owner = owner;
    this.#position = owner.push(this) - 1;
    if (owner !== unscoped || isHandOverScheduled) return;
    isHandOverScheduled = true;
    void Promise.resolve().then(Handle.#handOver);
  }

  #leave(): void {
    const owner = this.#owner;
    this.#owner = undefined;
    const last = owner?.pop();
    if (!owner || !last || last === this) return;
    owner[this.#position] = last;
    last.#position = this.#position;
  }

  #free(): void {
    const id = this.#id;
    this.#id = 0;
    if (this.#owner) this.#leave();
    else finalizer.unregister(this);
    if (this.#remains) {
      noteDisposal(this.#remains.origin);
      free(this.#remains);
    } else {
      releaseHandle(id);
      runDeferred();
    }
  }

  #failAsDisposed(): never {
    const origin = this.#remains?.origin;
    const history = origin
      ? `\nIt was made\n${origin.madeAt}\nand disposed\n${origin.disposedAt ?? ""}`
      : ". Return it from its scope or torch.keep it. torch.memory.setDebug(true) shows where it was made and disposed.";
    throw new DisposedError(`this ${this.constructor.name} has been disposed${history}`);
  }
}
