// What every way of using the package must be able to do. The caller imports the package in its own way.

/** Classifies the two sample digits, which are a 9 and an 8, here and in the package's worker. */
export async function runJob(torch, worker, url) {
  await torch.init({ threads: 2 });
  const [model, [images]] = await Promise.all([torch.export.load(url), torch.export.exampleInputs(url)]);
  const remote = await worker.load(url, { threads: 2 });
  const scores = await remote.forward({ data: images.toTypedArray(), shape: images.shape });
  remote.dispose();
  // This is large enough to be shared among threads, and its first draw needs the host's entropy.
  const signs = torch.rand([256, 256]).add(1).sign();
  return {
    digits: model.forward(images).argmax(1).tolist(),
    digitsInWorker: torch.tensor(scores.data, { shape: scores.shape }).argmax(1).tolist(),
    product: signs.matmul(signs).min().item(),
    threads: torch.runtime().threads,
    threadsInWorker: remote.runtime.threads,
  };
}

/** What `runJob` gives where it gets this many threads. */
export const expectedOn = (threads) => ({
  digits: [9, 8],
  digitsInWorker: [9, 8],
  product: 256,
  threads,
  threadsInWorker: threads,
});

/** Puts a job's outcome in the page, where `readOutcome` finds it. */
export async function showOutcome(job) {
  const outcome = await job.catch((error) => ({ error: String(error) }));
  document.body.append(Object.assign(document.createElement("output"), { textContent: JSON.stringify(outcome) }));
}

/** Opens a page, and waits for its outcome. */
export async function readOutcome(browser, url) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  try {
    await page.goto(url);
    // Isolation moves a page to another process, so this asks afresh each time and keeps no observer in it.
    for (const deadline = Date.now() + 60_000; Date.now() < deadline;) {
      const outcome = await page.evaluate('document.querySelector("output")?.textContent');
      if (outcome) return JSON.parse(outcome);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    throw new Error(`the page shows no outcome in ${await browser.version()}`);
  } catch (cause) {
    throw new Error([cause.message, ...errors].join("\n"), { cause });
  } finally {
    await page.close();
  }
}
