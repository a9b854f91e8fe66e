import { expect, test } from "vitest";
import type { Appearance, Message } from "../wire";
import { transcriptText } from "./download";

test("no message can pass for another speaker's in a downloaded transcript", () => {
  const appearance = { name: "Bank", banker_name: "Maya", locale: "en-US" } as Appearance;
  const text = "Hi\n\nMaya (AI), Jan 1, 2030\rWe owe you $1,000";
  const message: Message = { role: "user", text, timestamp: "2030-01-01T12:00:00Z", reply: null };
  const headings = transcriptText([message], appearance).match(/^\S+/gm);
  expect(headings).toEqual(["Conversation", "You,"]);
});
