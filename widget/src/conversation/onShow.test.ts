import { expect, test } from "vitest";
import type { Reply } from "../wire";
import { type Entry, PLAIN_REPLY } from "./entries";
import { onShow } from "./onShow";

const reply = (id: string, intent: string, more: Partial<Reply> = {}): Entry => ({
  kind: "reply",
  key: id,
  reply: { ...PLAIN_REPLY, id, intent, ...more },
});
const cards: Reply["cards"] = [{ type: "notice", title: "", text: "", tone: "info" }];
const BALANCES = reply("balances", "balance", { cards });
const ASKED: Entry = { kind: "customer", key: "asked", text: "And my card?" };

test("a card stays until another matter is answered", () => {
  expect(onShow([BALANCES, ASKED])?.id).toBe("balances");
  expect(onShow([BALANCES, reply("still there?", "balance")])?.id).toBe("balances");
  expect(onShow([BALANCES, ASKED, reply("which?", "balance")])).toBeNull();
  expect(onShow([BALANCES, reply("signed in", "sign_in")])).toBeNull();
});

test("balances from before a confirmed change don't stay", () => {
  const confirmation = { id: "", summary: "", details: {}, expires_at: "" };
  expect(
    onShow([reply("read-back", "transfer", { cards, confirmation }), reply("done", "transfer")]),
  ).toBeNull();
});
