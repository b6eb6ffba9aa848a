import { casesOf } from "../support/cases.js";
import { openSite } from "../support/site.js";

const text = casesOf("decoders", { args: ["HuggingFaceTB/SmolLM2-135M-Instruct", "float32"] });
const speech = casesOf("whisper", { args: ["int8"] });
let site;

beforeAll(async () => {
  site = await openSite({ text: text.folder, speech: speech.folder });
});

afterAll(() => site.close());

test("the text demo answers, and shows its speed", () =>
  site.visit("text", async ({ page, textOf }) => {
    await page.getByLabel("Ask something").fill("What is the capital of France?");
    await page.getByLabel("Temperature").fill("0");
    await page.getByRole("button", { name: "Answer" }).click();
    await page.getByRole("button", { name: "Answer" }).waitFor({ timeout: 240_000 });
    expect(await textOf("#status")).toBe("");
    expect(await textOf("#text")).toContain("Paris");
    expect(await textOf("#speed")).toMatch(/Tokens per second\s+\d+/i);
  }));

test("the speech demo gives PyTorch's transcript, and refuses what is not audio", () =>
  site.visit("speech", async ({ page, press, settle, textOf }) => {
    await page.locator("#drop input").setInputFiles(speech.path("whisper.json"));
    await settle();
    expect(await textOf("#status.failed")).toMatch(/decode/);
    await press("Transcribe the sample");
    expect(await textOf("#text")).toBe(speech.json("whisper").text.trim());
  }));
