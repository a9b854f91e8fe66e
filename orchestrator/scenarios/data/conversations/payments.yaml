- name: A bill paid now
  steps:
    - {type: Pay my electric bill, intent: pay_bill, expects: amount, has: [Metro Power]}
    - {type: "88", has: ["$88.00", today]}
    - {type: yes}
  bank: {balances: {checking: 1912}}

- name: A bill on a date, then monthly
  steps:
    - {type: Pay Metro Power 88 dollars on Friday, has: [June 19]}
    - {type: Make it monthly, has: [every month]}
    - {type: yes}
  bank:
    scheduled:
      - Metro Power 88.00 2026-06-19 monthly
      - Elm Rentals 1200.00 2026-07-02 monthly
      - Metro Power 90.00 2026-07-08 once

- name: A day that doesn't exist
  steps:
    - {type: Pay Metro Power 88 dollars on June 31, expects: date, has: [30 days]}
    - {type: The 30th, expects: confirmation, has: [June 30]}

- name: Paying off the credit card
  steps:
    - {type: Pay off my credit card, has: [$400.00 from your checking to your credit card]}
    - {type: yes}
  bank: {balances: {checking: 1600, credit_card: 0}}

- name: Listing scheduled payments, and cancelling one
  steps:
    - {type: "What payments are scheduled?", intent: scheduled_payments, has: [Elm Rentals, Metro Power]}
    - {type: Cancel the rent payment, expects: confirmation, has: ["$1,200.00"]}
    - {type: "Yes, cancel it"}
  bank: {scheduled: [Metro Power 90.00 2026-07-08 once]}

- name: Picking the payment to cancel
  steps:
    - {type: Cancel a scheduled payment, expects: payment}
    - {type: The second one, has: [Metro Power]}
    - {press: confirm}
  bank: {scheduled: [Elm Rentals 1200.00 2026-07-02 monthly]}

- name: A bare cancel or stop doesn't agree to a cancellation
  steps:
    - {type: Cancel my scheduled payment to Metro Power, expects: confirmation}
    - {type: cancel, expects: confirmation}
    - {type: stop, expects: null}
