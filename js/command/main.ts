#!/usr/bin/env node
// The `torch-wasm` command. It uses only the public API.
import { parseArgs } from "node:util";
import * as torch from "../index.ts";
import { printable } from "../table.ts";
import { bench } from "./bench.ts";
import { inspect } from "./inspect.ts";
import { ProgressBar } from "./progress.ts";
import { run } from "./run.ts";
import { type Command, type Flags, OPTIONS, UsageError } from "./usage.ts";

const COMMANDS = new Map<string, Command>([
  ["run", run],
  ["inspect", inspect],
  ["bench", bench],
]);

function help(name: string | undefined, command: Command | undefined): string {
  if (name !== undefined && command) {
    const options = command.options.map((option) => `  ${OPTIONS[option].synopsis.padEnd(16)}${OPTIONS[option].help}`);
    return [`Usage: torch-wasm ${name} <file> [options]`, "", command.summary, "", "Options:", ...options].join("\n");
  }
  const commands = [...COMMANDS].map(([each, { summary }]) => `  ${each.padEnd(9)}${summary}`);
  const usage = "Usage: torch-wasm <command> <file> [options]";
  return [usage, "", "Commands:", ...commands, "", "`torch-wasm <command> --help` lists a command's options."].join(
    "\n",
  );
}

function parse(): { positionals: string[]; values: Flags } {
  try {
    return parseArgs({ options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

async function main(): Promise<string> {
  const { positionals, values } = parse();
  const [name, file, extra] = positionals;
  const command = COMMANDS.get(name ?? "");
  if (values.help) return help(name, command);
  if (!command) throw new UsageError(name === undefined ? "a command is needed" : `there is no command '${name}'`);
  const stray = Object.keys(values).find((option) => !(command.options as readonly string[]).includes(option));
  if (stray !== undefined) throw new UsageError(`this command has no option --${stray}`);
  if (file === undefined) throw new UsageError("a model file is needed");
  if (extra !== undefined) throw new UsageError(`expected one file, but got '${extra}' too: pass inputs with --input`);
  await torch.init({ threads: values.threads === undefined ? undefined : Number(values.threads) });
  const bar = new ProgressBar(process.stderr);
  try {
    return await command.perform(file, values, { onProgress: bar.show });
  } finally {
    bar.clear();
  }
}

try {
  console.log(await main());
} catch (error) {
  console.error(`torch-wasm: ${(error as Error).message.split("\n").map(printable).join("\n")}`);
  if (error instanceof UsageError) console.error("See `torch-wasm --help`.");
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
