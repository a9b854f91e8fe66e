// Builds the pages, then the loader that names their hashed files. Old files go last, so that
// a running gateway always has a whole widget to serve.
import { readdir, rm } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "vite";

const root = fileURLToPath(new URL("..", import.meta.url));
const assets = new URL("../../gateway/static/assets/", import.meta.url);

const { output } = await build({ root });
const fileOf = (name) => JSON.stringify(output.find((file) => file.name === name).fileName);

await build({
  root,
  define: { CHAT_FILE: fileOf("chat"), FACE_TO_FACE_FILE: fileOf("face-to-face") },
  configFile: false,
  publicDir: false,
  build: {
    outDir: "../gateway/static",
    emptyOutDir: false,
    target: "es2022",
    lib: {
      entry: "src/loader/loader.ts",
      name: "VirtualBanker",
      formats: ["iife"],
      fileName: () => "widget.js",
    },
  },
});

// The console is built apart, so that the chat stays one file.
await build({
  root: fileURLToPath(new URL("../src/console", import.meta.url)),
  base: "/console/",
  configFile: false,
  build: {
    outDir: "../../../gateway/static/console",
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    modulePreload: false,
    rollupOptions: { onwarn: (warning, warn) => warning.code === "MODULE_LEVEL_DIRECTIVE" || warn(warning) },
  },
});

const current = new Set(output.map((file) => file.fileName));
for (const name of await readdir(assets)) {
  if (!current.has(`assets/${name}`)) await rm(new URL(name, assets));
}
