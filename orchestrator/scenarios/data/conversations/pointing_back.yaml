# Turns that lean on the one before, and days that aren't ordinary.
- name: Money goes over there, to the account that was just named
  steps:
    - {type: "how much is in savings"}
    - {type: "put 60 over there from checking", has: ["$60.00 from your checking to your savings"], expects: confirmation}
- name: A payee who was just added is the one who is meant
  steps:
    - {type: "add my neighbor Nora Quist as a payee", lacks: [neighbor]}
    - {type: "5521887340", has: [add Nora Quist], expects: confirmation}
    - {press: confirm}
    - {type: "now send her 15", has: ["$15.00 from your checking to Nora Quist"]}
  bank:
    payees: [Chris Nguyen, Chris Taylor, Elm Rentals, Maria Lopez, Metro Power, Nora Quist]
- name: Purchases with that account are those of the account that was just named
  steps:
    - {type: "what do I owe on my credit card"}
    - {type: "what were my last 2 purchases with that account", has: [credit card], intent: transactions}
- name: What was paid to them is not all spending
  steps:
    - {type: "when did I last shop at Fresh Fields"}
    - {type: "how much have I paid them in total since April", has: [Fresh Fields]}
- name: Periods in shorthand
  steps:
    - {type: "how much did I spend this yr", has: [this year]}
    - {type: "how much did I spend in all of 2026", has: [this year]}
- name: A day's hours come with a word on its holiday
  signed_in: false
  steps:
    - {type: "Are your branches open this Friday?", has: ["June 19 is Juneteenth"], cites: fees.md}
    - {type: "Are your branches open this Saturday?", lacks: [holiday, Juneteenth, is a Saturday], cites: fees.md}
    - {type: "Are your branches open tomorrow?", has: ["Tomorrow is a Thursday"], cites: fees.md}
