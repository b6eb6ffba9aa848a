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

/** Prints a job's outcome in the page's console, encoded so that no browser's way of quoting changes it. */
export async function printOutcome(job) {
  const outcome = await job.catch((error) => ({ error: String(error) }));
  console.log(`outcome=${encodeURIComponent(JSON.stringify(outcome))}`);
}
