// Fails when the built widget is over its budgets. Sizes are gzipped, and a KB is 1,000 bytes.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const BUDGETS_KB = { loader: 10, chat: 120, view: 15, face: 5000 };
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

function check(name, budgetKb, files) {
  const kb = files.reduce((sum, file) => sum + gzipSync(file).length, 0) / 1000;
  console.log(`${name}: ${kb.toFixed(1)} KB of ${budgetKb} KB`);
  if (kb > budgetKb) process.exitCode = 1;
}

const [loader] = eagerCode(new URL("widget.js", built));
const named = (name) => eagerCode(new URL(loader.match(`assets/${name}-[\\w-]+\\.js`)[0], built));
const chat = [loader, ...named("chat")];
const view = named("face-to-face").filter((code) => !chat.includes(code));

check("loader", BUDGETS_KB.loader, [loader]);
check("chat", BUDGETS_KB.chat, chat);
check("face-to-face view", BUDGETS_KB.view, view);

// One of the view's styles, and a name from each of its components.
for (const mark of [".spotlight", "On screen now", "Call controls", "Are you still there?", "Hello, I"]) {
  const isIn = (files) => files.some((code) => code.includes(mark));
  if (isIn(chat) || !isIn(view)) throw new Error(`"${mark}" belongs in the view's file, and only there`);
}

// The most that is fetched for a face: the view, the 3D code, and the face's models and pictures.
const assets = readdirSync(new URL("assets/", built));
for (const face of new Set(
  assets.filter((file) => file.endsWith(".glb")).map((file) => file.split("-")[0]),
)) {
  const own = assets.filter((file) => [face, "stage", "meshopt"].some((start) => file.startsWith(start)));
  const files = own.map((file) => readFileSync(new URL(`assets/${file}`, built)));
  check(`the view with ${face}`, BUDGETS_KB.face, [...view, ...files]);
}
