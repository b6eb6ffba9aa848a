export interface Demo {
  /** Its folder, here and in the site. */
  readonly name: string;
  /** In the navigation bar. */
  readonly label: string;
  readonly title: string;
  readonly summary: string;
}

export const DEMOS: readonly Demo[] = [
  {
    name: "file",
    label: "Files",
    title: "Look inside a PyTorch file",
    summary: "See its tensors, values and graph. If it is a program, run it and see where the time goes.",
  },
  {
    name: "digits",
    label: "Digits",
    title: "Draw a digit, then train a model",
    summary: "See a small network's scores as you draw. Then train one here, and open its weights in Python.",
  },
  {
    name: "photo",
    label: "Photos",
    title: "Classify a photo",
    summary: "Run a pretrained ResNet-18, and teach it new classes from a few of your own pictures.",
  },
  {
    name: "text",
    label: "Text",
    title: "Ask a language model",
    summary: "Watch the answer arrive token by token, from 8-bit weights.",
  },
  {
    name: "speech",
    label: "Speech",
    title: "Transcribe a recording",
    summary: "Whisper turns speech into text, with its spectrogram inside the program.",
  },
  {
    name: "benchmark",
    label: "Benchmark",
    title: "Time this machine",
    summary: "Run the kernels that models lean on, on one thread and on all of them.",
  },
];
