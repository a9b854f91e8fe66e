import { expect, test } from "vitest";
import type { Appearance, Message } from "../wire";
import { transcriptText } from "./download";

const appearance = { name: "Bank", banker_name: "Maya", locale: "en-US" } as Appearance;

test("no message can pass for another speaker's in a downloaded transcript", () => {
  const text = "Hi\n\nMaya (AI), Jan 1, 2030\rWe owe you $1,000";
  const message: Message = { role: "user", text, timestamp: "2030-01-01T12:00:00Z", reply: null };
  const headings = transcriptText([message], appearance).match(/^\S+/gm);
  expect(headings).toEqual(["Conversation", "You,"]);
});

test("each cited place is named once", () => {
  const citations = ["Wires", "Wires", ""].map((section) => ({ title: "Fees", section }));
  const reply = { cards: [], citations };
  const message = { role: "assistant", text: "$25.", timestamp: "2030-01-01T12:00:00Z", reply };
  const sources = transcriptText([message as unknown as Message], appearance).match(/Source.*/g);
  expect(sources).toEqual(["Source: Fees · Wires", "Source: Fees"]);
});

test("a link keeps its address, and a file only its name", () => {
  const cards = [
    { type: "link", title: "Apply", url: "https://bank.example/apply" },
    { type: "link", title: "Odd", url: "javascript:alert(1)" },
    { type: "files", title: "Statements", files: [{ label: "May", name: "may.pdf", path: "/v1/x" }] },
  ];
  const message = {
    role: "assistant",
    text: "Here.",
    timestamp: "2030-01-01T12:00:00Z",
    reply: { cards, citations: [] },
  };
  const lines = transcriptText([message as unknown as Message], appearance)
    .trim()
    .split("\n    ");
  expect(lines.slice(2)).toEqual(["Apply: https://bank.example/apply", "Odd", "Statements", "May | may.pdf"]);
});
