import { expect, test } from "vitest";
import type { Card, Confirmation } from "../wire";
import { placesOf, wordsOf } from "./rows";

function table(...rows: string[][]): Card {
  const columns = (rows[0] ?? []).map((cell) => ({ label: "", numeric: cell.includes("$") }));
  return { type: "table", title: "", columns, rows };
}

/** The text, with each marked stretch in brackets after its row's number. */
function marked(text: string, cards: Card[], details?: Record<string, string>): string {
  const confirmation = details ? ({ details } as Confirmation) : null;
  const rows = placesOf({ text, cards, confirmation }).map((place) => place?.row);
  return wordsOf(text)
    .map((word, at) => {
      if (rows[at] === undefined) return word;
      return `${rows[at - 1] === rows[at] ? "" : `${rows[at]}[`}${word}${rows[at + 1] === rows[at] ? "" : "]"}`;
    })
    .join(" ");
}

const BALANCES = table(
  ["Checking ending 4183", "$50.00"],
  ["Savings ending 9026", "$50.00"],
  ["Credit card ending 6457", "-$100.00"],
);
const PURCHASES = table(
  ["December 30", "Bluebird Coffee", "-$4.50"],
  ["December 30", "Bluebird Coffee", "-$4.50"],
  ["January 2, 2027", "Bluebird Coffee", "-$6.75"],
  ["January 3, 2027", "Barnes and Noble", "-$20.00"],
);
const bar = (label: string, text: string) => ({
  label,
  text,
  value: "1",
  previous_value: "1",
  previous_text: "$90.00",
});
const SPENDING: Card = {
  type: "chart",
  title: "",
  period: "",
  previous_period: "",
  bars: [bar("Rent", "$900.00"), bar("Dining", "$80.00")],
};

test.each([
  ["equal amounts go by their names", "0[You have $50.00 in checking] 1[and $50.00 in savings.]", BALANCES],
  ["a total that equals a row", "That's $100.00 in all. 2[You owe $100.00 on your credit card.]", BALANCES],
  ["a name with another amount", "2[You owe $100.00 on your card,] with $900.00 of credit left.", BALANCES],
  ["a name alone", "Your checking has no fee.", BALANCES],
  ["one row's amount with another's name", "You have $100.00 available in checking.", BALANCES],
  ["two names for one amount", "That's $50.00 each in checking or savings.", BALANCES],
  ["two amounts in a clause", "0[Your $50.00 in checking covers] 2[$100.00 on the card.]", BALANCES],
  ["rows that are alike", "You paid $4.50 at Bluebird Coffee 2[and $6.75 at Bluebird Coffee.]", PURCHASES],
  ["a date's comma", "2[It was $6.75 on January 2, 2027] 3[and $20.00 at Barnes] and Noble.", PURCHASES],
  ["a name beyond a comma", "You spent $980.00. 0[The most, $900.00, went on rent.]", SPENDING],
  ["the period before", "1[You spent $80.00 on dining,] down from $90.00.", SPENDING],
  ["a long number", "0[Your routing number is 990001232.]", table(["Checking", "Routing number 990001232"])],
  [
    "a list",
    "They include 1[Chris Taylor] and 2[Chris Taylor Jr.,] but not Chris.",
    table(["Chris Nguyen"], ["Chris Taylor"], ["Chris Taylor Jr."]),
  ],
])("%s", (_, expected, card) => {
  expect(marked(expected.replaceAll(/\d\[|\]/g, ""), [card])).toBe(expected);
});

test.each([
  [
    "I'll send 0[$50.00] 1[from your checking] 2[to your savings.] Shall I go ahead?",
    { Amount: "$50.00", From: "Checking ending 4183", To: "Savings ending 9026" },
  ],
  ["I'll send 0[$9.00] 1[to Send Flowers Inc.]", { Amount: "$9.00", To: "Send Flowers Inc" }],
  ["I'll wire $25.00. 1[The fee is $25.00.]", { Amount: "$25.00", Fee: "$25.00" }],
])("a read-back: %s", (expected, details) => {
  expect(marked(expected.replaceAll(/\d\[|\]/g, ""), [], details)).toBe(expected);
});

test("a row is found among several cards, and a confirmation comes after them", () => {
  const confirmation = { details: { To: "Maria" } } as unknown as Confirmation;
  const places = placesOf({ text: "Dining $80.00. Maria.", cards: [BALANCES, SPENDING], confirmation });
  expect(places.slice(1)).toEqual([
    { card: 1, row: 1 },
    { card: 2, row: 0 },
  ]);
});
