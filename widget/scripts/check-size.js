// Fails when the built widget is over its budgets. Sizes are gzipped, and a KB is 1,000 bytes.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const BUDGETS_KB = { loader: 10, chat: 120 };
const built = new URL("../../gateway/static/", import.meta.url);

/** A module's own code, and that of everything it imports at once. */
function eagerCode(url, found = new Map()) {
  const code = readFileSync(url, "utf8");
  found.set(url.href, code);
  for (const [, path] of code.matchAll(/(?:\bfrom|\bimport)\s*"(\.\/[^"]+)"/g)) {
    if (!found.has(new URL(path, url).href)) eagerCode(new URL(path, url), found);
  }
  return [...found.values()];
}

const [loader] = eagerCode(new URL("widget.js", built));
const chat = eagerCode(new URL(loader.match(/assets\/chat-[\w-]+\.js/)[0], built));

for (const [name, files] of Object.entries({ loader: [loader], chat: [loader, ...chat] })) {
  const kb = files.reduce((sum, code) => sum + gzipSync(code).length, 0) / 1000;
  console.log(`${name}: ${kb.toFixed(1)} KB of ${BUDGETS_KB[name]} KB`);
  if (kb > BUDGETS_KB[name]) process.exitCode = 1;
}
