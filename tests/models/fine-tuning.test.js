import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as torch from "torch-wasm";
import { runOracle } from "../../scripts/oracle.ts";
import { trainStep } from "../support/training-models.js";
import { decode } from "../support/values.js";
import { casesOfModel } from "./models.js";

test("ResNet-18 is fine-tuned from its .pt2, and Python predicts the same with its weights", async () => {
  const cases = casesOfModel("resnet18");
  using model = await torch.export.load(cases.path("model.pt2"), { trainable: true });
  const folder = mkdtempSync(join(tmpdir(), "tuned-"));
  // The photo and its upside-down copy get two classes that they have nothing to do with.
  const CLASSES = [7, 8];
  using images = torch.scope(() => {
    const [photo] = decode(cases.json("model").calls[0].inputs);
    return torch.cat([photo, photo.flip([2])]);
  });
  const predict = () => torch.noGrad(() => torch.cat(images.split(1).map((image) => model.forward(image))));

  const [saving] = torch.scope(() => {
    expect(predict().argmax(1).tolist()).not.toEqual(CLASSES);
    const frozen = model
      .namedParameters()
      .find(([name]) => name === "conv1.weight")[1]
      .requiresGrad_(false);
    using optimizer = new torch.optim.Adam(model.parameters(), { lr: 1e-4 });
    const batches = images.split(1).map((image, i) => [image, torch.tensor([BigInt(CLASSES[i])])]);
    for (let step = 0; step < 12; step++) trainStep(model, optimizer, batches[step % 2]);
    expect(frozen.grad).toBeNull();
    expect(predict().argmax(1).tolist()).toEqual(CLASSES);
    return [torch.save({ state: model.stateDict(), images }, join(folder, "tuned.pt"))];
  });
  await saving;
  runOracle("check_fine_tuning", [folder]);
  const logits = JSON.parse(readFileSync(join(folder, "logits.json"), "utf8"));
  rmSync(folder, { recursive: true });
  torch.scope(() => void expect(predict()).toMatchPyTorch(logits, { shareOfLargest: 1e-4 }));
});
