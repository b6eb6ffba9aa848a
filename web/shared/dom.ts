// Pages are built from nodes and never from markup, so a name from a file can only be text.

export function byId<T extends Element>(id: string, Kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof Kind)) throw new Error(`the page has no ${Kind.name} #${id}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function shape(
  tag: keyof SVGElementTagNameMap,
  attributes: Readonly<Record<string, string | number>>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/** Calls `use` with the files that are chosen in a label's file input, or dropped on the label. */
export function onFiles(label: HTMLLabelElement, use: (files: File[]) => void): void {
  const input = label.control as HTMLInputElement;
  const deliver = (files: FileList | null | undefined): void => {
    if (files?.length) use([...files]);
  };
  input.addEventListener("change", () => {
    deliver(input.files);
    input.value = ""; // The same file may be chosen again.
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    label.addEventListener(type, (event) => {
      event.preventDefault();
      label.classList.toggle("active", type === "dragover");
      if (type === "drop") deliver(event.dataTransfer?.files);
    });
  }
}

/** Makes a link download these bytes, and shows it. */
export function offerDownload(link: HTMLAnchorElement, bytes: BlobPart): void {
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.hidden = false;
}
