// Makes everything about the operators from their declarations.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { familyHeader, familySource, registrationSource } from "./cpp.ts";
import { PLACES, readFamilies } from "./declarations.ts";
import { formulasSource } from "./derivatives.ts";
import { referencePage } from "./reference.ts";
import { allSignatures, atenModule, functionsModule, methodsModule } from "./typescript.ts";

/** An unchanged file keeps its time, so that editing one family rebuilds only what includes it. */
function write(path: string, content: string): void {
  if (existsSync(path) && readFileSync(path, "utf8") === content) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

export function generate(): void {
  const families = readFamilies("cpp/ops");
  for (const family of families) {
    write(`build/generated/ops/${family.name}.h`, familyHeader(family));
    write(`build/generated/ops/${family.name}_table.cpp`, familySource(family));
  }
  write("build/generated/autograd/formulas.cpp", formulasSource(families));
  write("build/generated/ops/registration.cpp", registrationSource(families));
  write(
    "build/generated/schemas.json",
    JSON.stringify(allSignatures(families).map(({ overload }) => overload.schema.text)),
  );
  for (const place of PLACES) {
    write(`js/generated/${place}.ts`, place === "method" ? methodsModule(families) : functionsModule(families, place));
  }
  write("js/generated/aten.ts", atenModule(families));
  write("docs/operators.md", referencePage(families));
}
