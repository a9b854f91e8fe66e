- name: Every Friday, six times
  steps:
    - type: "send Maria 25 every Friday, six times"
      has: [every week, June 19, ending on July 24]
    - {type: yes, has: [until July 24]}
  bank:
    scheduled:
      - Maria Lopez 25.00 2026-06-19 weekly until 2026-07-24
      - Elm Rentals 1200.00 2026-07-02 monthly
      - Metro Power 90.00 2026-07-08 once

- name: Every other week, until a day
  steps:
    - {type: move 100 to savings every other week, expects: date}
    - {type: July 1, has: [every two weeks], lacks: [ending on]}
    - {type: until August 20, has: [ending on August 12]}

- name: Monthly for three months is three payments
  steps:
    - type: pay Metro Power 80 monthly for 3 months starting July 20
      has: [ending on September 20]

- name: A rhythm that the bank doesn't have is asked about
  steps:
    - {type: pay Maria 10 twice a month, expects: frequency, has: [every two weeks]}

- name: A scheduled payment gets another amount
  steps:
    - type: change my Elm Rentals payment from 1200 to 1250
      intent: scheduled_payments
      has: ["to $1,250.00 every month"]
    - {type: yes}
  bank: {scheduled: [Elm Rentals 1250.00 2026-07-02 monthly, Metro Power 90.00 2026-07-08 once]}

- name: A new amount that another payment has doesn't pick that one
  steps:
    - {type: I need to change a scheduled payment, expects: payment}
    - {type: the Elm Rentals one, expects: amount}
    - {type: "90", has: [Elm Rentals, to $90.00 every]}
    - {type: and make it July 8, has: [Elm Rentals, starting on July 8]}

- name: A scheduled payment is moved
  steps:
    - {type: move the Metro Power payment to the 20th, has: [July 8, July 20]}
    - {type: yes}
  bank: {scheduled: [Elm Rentals 1200.00 2026-07-02 monthly, Metro Power 90.00 2026-07-20 once]}

- name: Raising a repeating payment needs the code, and lowering it doesn't
  verified: false
  steps:
    - {type: lower my Elm Rentals payment to 1100, expects: confirmation}
    - {type: "no, make it 1300", expects: one_time_code}

- name: The next payment is skipped
  steps:
    - {type: skip my next Elm Rentals payment, has: [July 2, August 2]}
    - {type: yes, has: [skipped]}
  bank: {scheduled: [Metro Power 90.00 2026-07-08 once, Elm Rentals 1200.00 2026-08-02 monthly]}

- name: A later month is skipped, and the next one stays
  steps:
    - {type: skip the Elm Rentals payment in September only, has: [September 2, October 2]}
    - {type: yes, has: [The next is on July 2]}

- name: One payment of a series is not changed by ending the series
  steps:
    - type: change the Elm Rentals payment to 1300 just this once
      expects: null
      has: [can't change just one]
    - {type: yes, has: [skip the payment, July 2]}

- name: An edit keeps a rhythm that isn't named, extends from the old end, and owns up to the account
  customer:
    accounts:
      - account_type: checking
        balance: "900.00"
        scheduled_payments:
          - {recipient: Maria Lopez, amount: "60.00", due_date: 2026-06-19, frequency: weekly, end_date: 2026-07-31}
      - {account_type: savings, balance: "900.00"}
  steps:
    - type: update my recurring payment to Maria to 75
      has: [to $75.00 every week]
    - {type: never mind}
    - {type: extend the Maria payment for two more weeks, has: [ending on August 14]}
    - {type: never mind}
    - {type: switch the Maria payment to come out of savings, has: [can't change the account]}

- name: An edit is no way round a tenant's rules for payments
  verified: false
  tenant: {step_up: {required_for: [pay_bill]}}
  steps:
    - {type: "change the Metro Power payment to $200", expects: one_time_code}

- name: A payment is known by what it is for, and a day by its month
  customer:
    payees: [{name: Birch Lane}, {name: Ash College}]
    accounts:
      - account_type: checking
        balance: "5000.00"
        scheduled_payments:
          - {recipient: Birch Lane, amount: "900.00", due_date: 2026-07-02, frequency: monthly}
          - {recipient: Ash College, amount: "2000.00", due_date: 2026-06-26}
        transactions:
          - {transaction_date: "2026-06-02T15:00:00Z", description: Birch Lane, category: rent, amount: "-900.00"}
  steps:
    - {type: raise my rent payment to 950 from July on, has: [Birch Lane, "$950.00", July 2]}
    - {type: never mind}
    - {type: cancel the tuition payment, has: [Ash College]}
    - {type: never mind}
    - {type: pay Ash College 100, has: ["already have $2,000.00 scheduled"]}

- name: A day in a later month, and what was just scheduled is amended
  steps:
    - {type: send Maria 40 on the 31st of each month starting in August, has: [starting on August 31]}
    - {type: yes}
    - {type: actually make that 45, has: [from $40.00 every month to $45.00]}
  bank:
    scheduled:
      - Elm Rentals 1200.00 2026-07-02 monthly
      - Metro Power 90.00 2026-07-08 once
      - Maria Lopez 40.00 2026-08-31 monthly
