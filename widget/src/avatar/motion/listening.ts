/** Finds the customer's pauses in the words that have been heard so far. */
import { POSES } from "./poses";

/** The recogniser closes a clause where it hears one end, and trails off where it cut the speech short. */
const CLAUSE_END = /[^.][,.!?]$/;

export class Pauses {
  private heard = "";
  private grewAtMs = 0;
  private wordsBefore = 0;
  private foundAtMs = Number.NEGATIVE_INFINITY;

  /** True once for each, if enough has been said since the last. */
  reached(nowMs: number, heard: string): boolean {
    const { silence_ms, fewest_words, gap_ms } = POSES.listening;
    const grew = heard !== this.heard;
    if (grew) this.grewAtMs = nowMs;
    this.heard = heard;
    const words = heard ? heard.split(" ").length : 0;
    this.wordsBefore = Math.min(this.wordsBefore, words);
    const paused = grew ? CLAUSE_END.test(heard) : nowMs - this.grewAtMs > silence_ms;
    if (!paused || words - this.wordsBefore < fewest_words || nowMs - this.foundAtMs < gap_ms) return false;
    this.wordsBefore = words;
    this.foundAtMs = nowMs;
    return true;
  }
}
