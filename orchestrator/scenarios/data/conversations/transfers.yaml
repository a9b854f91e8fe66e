- name: A transfer is read back and runs on a yes
  steps:
    - {type: Send fifty bucks to Maria, intent: transfer, expects: confirmation, has: ["$50.00", Maria Lopez]}
    - {type: yes, intent: transfer, expects: null, emotion: happy, has: ["$1,950.00"]}
  bank: {balances: {checking: 1950}}

- name: The button confirms
  steps:
    - {type: "Move 1,200.50 from savings to checking"}
    - {press: confirm, has: ["$1,200.50"]}
  bank: {balances: {checking: 3200.50, savings: 7799.50}}

- name: The button cancels
  steps:
    - {type: Send 50 to Maria}
    - {press: cancel, has: [nothing was done]}
    - {type: yes, lacks: [sent]}

- name: Details one at a time
  steps:
    - {type: I want to make a transfer, expects: recipient}
    - {type: savings, expects: amount}
    - {type: 2k, expects: confirmation, has: ["$2,000.00", to your savings]}
    - {type: go ahead}
  bank: {balances: {checking: 0, savings: 11000}}

- name: Details in another order than they are asked for
  steps:
    - {type: Make a transfer, expects: recipient}
    - {type: seventy five dollars, expects: recipient}
    - {type: from savings, expects: recipient}
    - {type: Maria, has: [$75.00 from your savings to Maria Lopez]}

- name: Money for checking comes from the only other account
  steps:
    - {type: Move 300 to checking, has: [from your savings to your checking]}

- name: A correction replaces the amount
  steps:
    - {say: Send fifty to Maria}
    - {say: "No, fifteen", expects: confirmation, has: ["$15.00"]}
    - {say: "Yes, send it"}
  bank: {balances: {checking: 1985}}

- name: A yes with a change is not consent
  steps:
    - {type: Send 50 to Maria}
    - {type: "Yes, but make it sixty", expects: confirmation, has: ["$60.00"]}
    - {type: "Actually to Chris Taylor", has: ["$60.00", Chris Taylor]}

- name: Doubt is not consent
  steps:
    - {type: Send 50 to Maria}
    - {type: I'm not sure, expects: confirmation}
    - {type: "yes?", expects: confirmation}
    - {say: "Confirm", expects: confirmation}
    - {type: don't, expects: null}

- name: A yes that is taken back in the same breath
  steps:
    - {say: Send fifty to Maria}
    - {say: "Yes... wait, no", expects: null}

- name: A yes before the question
  steps:
    - {type: "Send 50 to Maria, yes I confirm", expects: confirmation}

- name: A second yes does nothing
  steps:
    - {type: Send 50 to Maria}
    - {type: yes}
    - {type: yes, has: [already done]}
    - {type: "Did it go through?", has: [it went through]}
    - {type: "Wait, cancel that", has: [already gone through]}
  bank: {balances: {checking: 1950}}

- name: A confirmation lapses after two minutes
  steps:
    - {type: Send 50 to Maria}
    - {wait: 125}
    - {type: yes, expects: confirmation, has: [two minutes, "$50.00"]}

- name: A lapsed transfer isn't brought up again
  steps:
    - {type: Send 50 to Maria}
    - {wait: 125}
    - {type: "What's my balance?", expects: null, lacks: [Maria]}
    - {type: yes}

- name: A side question, and then back
  steps:
    - {type: Send 50 to Maria}
    - type: How much is in my savings?
      intent: balance
      expects: confirmation
      has: ["$9,000.00", $50.00 from your checking]
    - {type: "What does a wire transfer cost?", intent: question, expects: confirmation, has: ["$25"]}
    - {type: yes}
  bank: {balances: {checking: 1950}}

- name: Twelve fifty is asked about
  steps:
    - {say: Send twelve fifty to Maria, expects: amount, has: ["$12.50", "$1,250.00"]}
    - {say: The first one, has: ["$12.50"], expects: confirmation}

- name: Two payees fit
  steps:
    - {type: Send 20 to Chris, expects: recipient, has: [Chris Taylor, Chris Nguyen]}
    - {type: Nguyen, has: [$20.00 from your checking to Chris Nguyen]}

- name: No payee fits
  steps:
    - {type: Send 20 to Bartholomew, expects: recipient, has: [Bartholomew, add a payee]}
    - {type: Send it to 5550001234, expects: recipient, has: [saved payees]}
    - {type: Never mind, expects: null}

- name: Someone else's savings are not the customer's
  steps:
    - {type: Transfer 40 dollars, expects: recipient}
    - {type: "Send it to Maria's savings account", has: [from your checking to Maria Lopez]}

- name: The tenant's limits
  steps:
    - {type: Send 50001 dollars to Maria, expects: amount, has: ["$50,000.00"]}
    - {type: 50 cents, expects: amount, has: ["$1.00"]}
    - {type: "-5", expects: amount}
    - {type: "1", expects: confirmation}

- name: Not enough money, so another account
  steps:
    - {type: Send 5000 to Maria, expects: amount, has: [only $2]}
    - {type: Take it from savings, expects: confirmation}
    - {type: yes}
  bank: {balances: {savings: 4000}}

- name: Not to the same account, nor from a credit card
  steps:
    - {type: Move 10 from savings to savings, expects: recipient}
    - {type: cancel}
    - {type: Send 10 to Maria from my credit card, expects: source, has: [credit card]}

- name: A new transfer replaces the one that was waiting
  steps:
    - {type: Send 50 to Maria from savings}
    - {type: Send 20 to Chris Taylor, has: [$20.00 from your checking]}
    - {type: yes, expects: null}
  bank: {balances: {checking: 1980}}

- name: Two changes in a sentence each need their own yes
  steps:
    - {type: Move 100 to savings and pay Metro Power 50, has: ["$100.00"], lacks: [Metro]}
    - {type: yes, expects: confirmation, has: [Metro Power]}
    - {type: no}
  bank: {balances: {checking: 1900, savings: 9100}}

- name: A transfer for another day is scheduled, not sent
  steps:
    - {type: Transfer 50 to Maria tomorrow, has: [tomorrow]}
    - {type: yes, has: [scheduled]}
  bank:
    scheduled:
      - Maria Lopez 50.00 2026-06-18 once
      - Elm Rentals 1200.00 2026-07-02 monthly
      - Metro Power 90.00 2026-07-08 once

- name: What the money is for is not when to pay
  steps:
    - {type: Transfer 30 dollars to Maria for dinner last night, expects: confirmation, has: [send $30.00]}

- name: A task that the tenant has switched off
  tenant: {tasks: [balance]}
  steps:
    - {type: Send 50 to Maria, expects: null, has: [can't make a transfer here]}
    - {type: yes, intent: human}

- name: A dated transfer is no way round a tenant's rules for payments
  tenant: {tasks: [transfer]}
  steps:
    - {type: Transfer 50 to Maria tomorrow, expects: null, has: [can't pay a bill here]}

- name: A spoken price may be dollars and cents, in words or as it is recognised
  steps:
    - {say: Send Maria fifty-nine ninety-nine, expects: amount, has: [$59.99, "$5,999.00"]}
    - {type: never mind}
    - {say: Pay Metro Power 5999, expects: amount, has: [$59.99, "$5,999.00"]}
