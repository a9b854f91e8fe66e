import { defineConfig } from "vitest/config";

export default defineConfig({
  // Files are found relative to the script, so that any gateway or CDN can serve them.
  base: "./",
  // Whatever is shipped is imported, and so gets a hashed name.
  publicDir: false,
  plugins: [
    {
      name: "face-to-face",
      apply: "build",
      // A file that the loader fetches by name, and that takes what it shares with the chat from the chat.
      buildStart() {
        const implicitlyLoadedAfterOneOf = ["src/chat.tsx"];
        const id = "src/face-to-face/index.ts";
        this.emitFile({ type: "chunk", name: "face-to-face", id, implicitlyLoadedAfterOneOf });
      },
    },
  ],
  build: {
    outDir: "../gateway/static",
    emptyOutDir: false,
    target: "es2022",
    // A strict content security policy has no room for data: addresses.
    assetsInlineLimit: 0,
    modulePreload: false,
    chunkSizeWarningLimit: 800,
    rollupOptions: {
      input: { chat: "src/chat.tsx" },
      // A few lines that the 2D and 3D faces share are not worth a round trip.
      output: { experimentalMinChunkSize: 1000 },
      preserveEntrySignatures: "allow-extension",
      // "use client" is for React servers, and means nothing here.
      onwarn: (warning, warn) => warning.code === "MODULE_LEVEL_DIRECTIVE" || warn(warning),
    },
  },
  test: { include: ["{src,avatar-generator}/**/*.test.{ts,tsx}"], testTimeout: 120_000 },
});
