// Reads JSON Schema definitions on standard input and prints them as TypeScript.
import { json } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

// A field that points at a model would get a copy of it if it kept its description or default.
const definitions = JSON.parse(JSON.stringify(await json(process.stdin)), (_, value) =>
  value?.$ref ? { $ref: value.$ref } : value,
);
const types = await compile({ type: "object", $defs: definitions }, "Root", {
  additionalProperties: false,
  unreachableDefinitions: true,
  bannerComment: "// Generated from the Python models in core/ by `npm run types`. Do not edit.",
  style: { printWidth: 110 },
});

process.stdout.write(
  types
    .replace("export interface Root {}\n", "")
    .replaceAll(/^ \* This interface was referenced.*\n.*\n/gm, "")
    .replaceAll(/^\/\*\*\n \*\/\n/gm, "")
    .replaceAll(/^ \*\n(?= \*\/)/gm, "")
    .replaceAll(/\/\*\*\n +\* (.*)\n +\*\//g, "/** $1 */"),
);
