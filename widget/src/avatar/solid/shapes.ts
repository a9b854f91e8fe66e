/** Matches a model's morph targets to the ARKit and Oculus shapes that the animator speaks in. */
import type { Viseme } from "../../wire";
import type { FaceFrame } from "../motion/animator";
import { namesOf, POSES, sharesOf, VISEMES, type Weights } from "../motion/poses";

const OLD_VISEME_NAMES: Record<string, string> = { i: "ih", o: "oh", u: "ou" };

/** What to show for a viseme that the model lacks. Every chain ends at `aa`. */
const STAND_INS: Partial<Record<Viseme, Viseme>> = {
  TH: "DD",
  nn: "DD",
  kk: "DD",
  CH: "SS",
  SS: "ih",
  DD: "ih",
  RR: "ou",
  ou: "oh",
  ih: "E",
  oh: "aa",
  E: "aa",
};

/** Drops what exporters add or vary: a prefix, the case, `_L` for `Left`. */
function plain(name: string): string {
  const bare = name
    .toLowerCase()
    .replace(/^.*\./, "")
    .replace(/^(viseme|v)_/, "")
    .replace(/_l$/, "left")
    .replace(/_r$/, "right")
    .replace(/[\s_-]/g, "");
  return OLD_VISEME_NAMES[bare] ?? bare;
}

export class ShapeMap {
  /** For each of our shapes, the model's targets that show it. */
  private readonly targets = new Map<string, string[]>();
  private readonly speaksInVisemes: boolean;

  /** `renamed` gives, for any of our shapes, what the model calls it: one name, or several with commas. */
  constructor(modelTargets: readonly string[], renamed: Record<string, string>) {
    const theirNames = new Map(Object.entries(renamed).map(([ours, theirs]) => [plain(ours), theirs]));
    for (const shape of [...POSES.shapes, ...namesOf(VISEMES)]) {
      const wanted = theirNames.get(plain(shape)) ?? shape;
      const names = wanted.split(",").map((name) => plain(name.trim()));
      const found = modelTargets.filter((target) => names.includes(plain(target)));
      if (found.length > 0) this.targets.set(shape, found);
    }
    // Visemes made for the model beat ours, unless there are too few to close the lips with.
    this.speaksInVisemes = this.has("aa") && (this.has("PP") || !this.has("jawOpen"));
    if (!this.speaksInVisemes && !this.has("jawOpen")) {
      const offered = modelTargets.join(", ") || "none";
      throw new Error(
        `The model has neither jawOpen nor viseme_aa: set avatar.shape_names. Its shapes: ${offered}`,
      );
    }
  }

  has(shape: string): boolean {
    return this.targets.has(shape);
  }

  /** The targets that open the mouth. */
  get mouthOpeners(): string[] {
    return this.targets.get("jawOpen") ?? this.targets.get("aa") ?? [];
  }

  /** A frame's weights under the model's own names. */
  translate(frame: Pick<FaceFrame, "weights" | "expression" | "visemes">): Weights {
    const influences: Weights = {};
    const add = (shape: string, weight: number) => {
      for (const target of this.targets.get(shape) ?? []) {
        influences[target] = Math.min(1, (influences[target] ?? 0) + weight);
      }
    };
    for (const [shape, weight] of Object.entries(this.speaksInVisemes ? frame.expression : frame.weights)) {
      add(shape, weight);
    }
    if (this.speaksInVisemes) {
      for (const [viseme, share] of sharesOf(frame.visemes)) this.show(viseme, share, add);
    }
    return influences;
  }

  private show(viseme: Viseme, share: number, add: (shape: string, weight: number) => void): void {
    const standIn = STAND_INS[viseme];
    if (this.has(viseme)) add(viseme, share);
    else if (standIn) this.show(standIn, 0.75 * share, add);
  }
}
