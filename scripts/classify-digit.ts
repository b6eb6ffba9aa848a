// What `npm start` runs: the committed digit classifier, on a digit that it was not trained on.
import * as torch from "torch-wasm";

const MODEL = new URL("../web/models/digits.pt2", import.meta.url);
const SHADES = " .:-=+*#%@";

using model = await torch.export.load(MODEL);
const [samples] = (await torch.export.exampleInputs(MODEL)) as [torch.Tensor];

torch.scope(() => {
  const image = samples.narrow(0, 0, 1);
  for (const row of image.squeeze().tolist<number[][]>()) {
    console.log(row.map((ink) => SHADES.charAt(Math.round(ink * (SHADES.length - 1))).repeat(2)).join(""));
  }
  const { values, indices } = model.forward(image).softmax(1).topk(1);
  console.log(`Prediction: ${String(indices.item())} (${(100 * values.item()).toFixed(1)}% sure)`);
});
samples.dispose();
