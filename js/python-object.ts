/**
 * What a file says about an object of a class that torch-wasm does not know, such as a whole pickled module. It is
 * only data: nothing that it names has been imported or called.
 */
export class PythonObject {
  /** Its class, or the function that Python would call to make it: `"torch.nn.modules.linear.Linear"`. */
  readonly className: string = "";
  /** The arguments for that call. Null if this stands for the class or the function itself. */
  readonly args: readonly unknown[] | null = null;
  readonly kwargs: Record<string, unknown> | null = null;
  /** Usually an object of its attributes. */
  readonly state: unknown = null;
  /** Its elements, if it is a kind of list. */
  readonly items: unknown[] | null = null;
  /** Its keys and values, if it is a kind of dict. */
  readonly entries: Record<string, unknown> | Map<unknown, unknown> | null = null;
}
