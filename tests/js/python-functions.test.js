import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { scoped } from "../support/scoped.js";
import { camelCase, decode } from "../support/values.js";

const cases = casesOf("python_function_cases");

for (const [position, [name, args, options, expected]] of cases.json("calls").entries()) {
  scoped(`${name} takes Python's arguments (${position})`, () => {
    const keywords = Object.entries(decode(options)).map(([key, value]) => [camelCase(key), value]);
    expect(
      torch[camelCase(name)](...decode(args), ...(keywords.length > 0 ? [Object.fromEntries(keywords)] : [])),
    ).toMatchPyTorch(expected);
  });
}

scoped("a tensor has Python's methods for casts", () => {
  const casts = cases.json("casts");
  for (const [name, expected] of Object.entries(casts)) expect(decode(casts.long)[name]()).toMatchPyTorch(expected);
});

scoped("any byte but zero reads as true", () => {
  expect([
    ...torch
      .tensor(Uint8Array.of(0, 1, 85))
      .view(torch.bool)
      .toTypedArray(),
  ]).toEqual([0, 1, 1]);
});
