// Checks the syntax, the declarations and the layout of all GDScript, with no Godot. scripts/lint runs it.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { AnalysisHandle } from "@gdscript-analyzer/core";

const MOST_COLUMNS = 100;
const TAB = "    ";
// Each folder, and where it lies in a Godot project.
const FOLDERS = { "assets/godot/project": "res://", "tests/godot": "res://checks/" };
// The analyser does not know every type that Godot infers. scripts/test-godot has Godot itself check these.
const LEFT_TO_GODOT = /^(UNSAFE_|INFERENCE_ON_VARIANT|INFERRED_DECLARATION|NARROWING_CONVERSION|TYPE_MISMATCH)/;

const analysis = new AnalysisHandle();
analysis.setProjectConfig("[debug]\ngdscript/warnings/untyped_declaration=2\n");
const scripts = new Map();
for (const [folder, place] of Object.entries(FOLDERS)) {
  for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".gd"))) {
    const path = join(folder, name);
    scripts.set(path, readFileSync(path));
    analysis.openDocument(path, scripts.get(path).toString(), place + name);
  }
}

for (const [path, bytes] of scripts) {
  const report = (line, message) => {
    console.error(`${path}:${line}: ${message}`);
    process.exitCode = 1;
  };
  for (const { code, message, range } of analysis.diagnostics(path)) {
    const inferred = code === "UNTYPED_DECLARATION" && /^\w+ :=/.test(bytes.subarray(range.start).toString());
    if (inferred || LEFT_TO_GODOT.test(code)) continue;
    report(bytes.subarray(0, range.start).toString().split("\n").length, `${message} [${code}]`);
  }
  bytes.toString().split("\n").forEach((line, index) => {
    if (line.replaceAll("\t", TAB).length > MOST_COLUMNS) report(index + 1, `The line is over ${MOST_COLUMNS} columns.`);
    if (/^ |\s$/.test(line)) report(index + 1, "The line starts or ends with a space.");
  });
}
