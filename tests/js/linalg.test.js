import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { replayEntry } from "../support/replay.js";
import { scoped } from "../support/scoped.js";

const cases = casesOf("linalg_cases");
const distance = (a, b) => a.sub(b).abs().max().item();

test.each(cases.names)("awkward %s match PyTorch", (name) => {
  const entry = { dtypes: { float64: { groups: { samples: cases.json(name) } } }, errors: [] };
  const { wrong, unsupported } = replayEntry(entry);
  expect([...wrong, ...Object.values(unsupported)]).toEqual([]);
});

scoped("a transform of a large prime length is not quadratic", () => {
  const signal = torch.arange(200_003, { dtype: torch.float64 }).sin();
  expect(distance(torch.fft.irfft(torch.fft.rfft(signal), signal.numel()), signal)).toBeLessThan(1e-11);
});

scoped("a real matrix has exactly real eigenvalues, or exactly conjugate ones", () => {
  const matrix = torch.arange(49).square().sin().view([7, 7]);
  const parts = torch.linalg.eigvals(matrix).imag().sort().values;
  expect(parts.tolist()).toContain(0);
  expect(distance(parts, parts.flip([0]).neg())).toBe(0);
});

scoped("meta tensors give shapes", () => {
  const matrices = torch.empty([2, 5, 3], { device: "meta" });
  const squares = matrices.matmul(matrices.adjoint());
  const results = [
    ...torch.linalg.svd(matrices),
    ...torch.linalg.eig(squares),
    torch.linalg.solve(squares, matrices),
    torch.fft.rfft2(matrices),
  ];
  expect(results.map((result) => result.shape.join("x"))).toEqual([
    "2x5x5",
    "2x3",
    "2x3x3",
    "2x5",
    "2x5x5",
    "2x5x3",
    "2x5x2",
  ]);
});

describe.each([
  [20, 9],
  [9, 20],
])("a %i x %i matrix of rank 2", (rows, columns) => {
  const make = () => torch.randn([2, rows, 2]).matmul(torch.randn([2, 2, columns]));
  const product = ([U, S, V]) => U.mul(S.unsqueeze(-2)).matmul(V.adjoint());

  scoped("is recovered by svdLowrank", () => {
    torch.manualSeed(0);
    const matrices = make();
    const result = torch.svdLowrank(matrices, { q: 3 });
    expect(result.S.shape).toEqual([2, 3]);
    expect(distance(product(result), matrices)).toBeLessThan(1e-4);
  });

  scoped("is centred by pcaLowrank", () => {
    torch.manualSeed(0);
    const matrices = make();
    expect(distance(product(torch.pcaLowrank(matrices)), matrices.sub(matrices.mean(-2, true)))).toBeLessThan(1e-4);
    expect(() => torch.pcaLowrank(matrices, { q: 10 })).toThrow(RangeError);
  });
});
