import { type Picture, premultiply } from "./raster";

/** The small sheet is one band. */
const BAND_PIXELS = 1_800_000;

/** Reads a sheet of photographs, a band at a time, so that the face and the page keep moving. */
export async function readSheet(image: ImageBitmap): Promise<Picture> {
  const { width, height } = image;
  const rows = Math.min(height, Math.floor(BAND_PIXELS / width));
  const canvas = Object.assign(document.createElement("canvas"), { width, height: rows });
  try {
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("This browser has no 2D canvas");
    const pixels = new Int32Array(width * height);
    for (let top = 0; top < height; top += rows) {
      if (top > 0) await new Promise((resolve) => setTimeout(resolve));
      context.clearRect(0, 0, width, rows);
      context.drawImage(image, 0, -top);
      const band = new Int32Array(
        context.getImageData(0, 0, width, Math.min(rows, height - top)).data.buffer,
      );
      premultiply(band);
      pixels.set(band, top * width);
    }
    // A browser that resists fingerprinting answers with made-up pixels. A sheet's first row is clear.
    if (pixels.subarray(0, width).some((color) => color >>> 24 > 127)) {
      throw new Error("This browser does not let a page read a canvas");
    }
    return { width, height, pixels };
  } finally {
    canvas.width = 0; // Safari counts a canvas against its limit until it is collected.
  }
}
