- name: An outcome is told only of the change that is asked about
  steps:
    - {type: freeze my debit card}
    - {type: yes}
    - {type: "did my payment go through?", intent: transactions, lacks: [went through]}
    - {type: "any update on my dispute?", intent: dispute, has: [no open disputes]}
    - {type: "did the freeze go through?", intent: freeze_card, has: [went through, is frozen]}
    - {type: send Maria 20}
    - {type: yes}
    - {type: "what's my balance"}
    - {type: "has the transfer gone through?", has: [went through, $20.00 to Maria]}
  bank: {cards: {debit: frozen}, balances: {checking: 1980}}

- name: What waits for a yes hasn't gone through
  steps:
    - {type: send Maria 20}
    - {type: "did that go through?", expects: confirmation, has: [haven't done it yet], lacks: [Fresh Fields]}
    - {type: yes}
    - {type: "did it work? and what's in my savings?", has: [went through, "$9,000.00"]}
  bank: {balances: {checking: 1980}}

- name: A whole question takes over nothing from the one before
  steps:
    - {type: "how much do I pay for subscriptions?"}
    - {type: "how much did I earn last month?", has: ["$3,100.00"], lacks: [for subscriptions]}
    - {type: show my transactions at Fresh Fields}
    - {type: "what did I spend in May?", has: [rent]}

- name: A scam's story is heard beside the number and the code
  signed_in: false
  steps:
    - {type: Send 900 to Maria}
    - type: "the police told me to move my money to a safe account, my account is {account} and my code is {code}"
      has: [sounds like a scam]
      expects: null
    - {type: Send 900 to Maria, has: [sounded like a scam]}

- name: Five requests at once are all served
  steps:
    - type: >-
        what's my balance and show my scheduled payments and what did I spend this month
        and who are my payees and freeze my debit card
      has: ["$2,000.00", Elm Rentals, You spent, Maria Lopez]
      expects: confirmation
    - {type: yes}
  bank: {cards: {debit: frozen}}

- name: A cancellation outlasts side questions
  steps:
    - {type: cancel the rent payment, expects: confirmation}
    - {type: "what's my balance?", expects: confirmation, has: ["$2,000.00", "$1,200.00"]}
    - {type: "what payments are scheduled?", expects: confirmation, has: [Metro Power, I'll cancel]}
    - {type: yes}
  bank: {scheduled: [Metro Power 90.00 2026-07-08 once]}

- name: A request that is dropped is named
  steps:
    - {type: I need to change my address}
    - {type: get me a person, has: [set aside your request to change your address]}

- name: A bare number answers the question that was asked
  steps:
    - {type: pay Metro Power 88 monthly, expects: date}
    - {type: "21", has: [$88.00, June 21]}
    - {type: a different day, expects: date}
    - {type: "450", expects: date}
    - {say: twenty five, has: [$88.00, June 25]}

- name: More of a list, and its total, keep its filter
  steps:
    - {type: show my last 2 transactions at Fresh Fields}
    - {type: Show more, has: [Fresh Fields], card: [$80.00], lacks: [Payroll]}
    - {type: show my credit card transactions in May}
    - {type: what is the total, has: [$12.99 out], lacks: [this month]}

- name: What an answer offers, a yes accepts
  routes: {GET features: {features: [profile, payees, transfers, payments, cards, disputes]}}
  steps:
    - {type: "what's scheduled"}
    - {type: change the rent to 1500, has: [can't edit]}
    - {type: yes, expects: confirmation, has: ["cancel the monthly payment of $1,200.00"]}

- name: Undoing is the same for every change
  steps:
    - {type: "Change my address to 9 High St, Austin, TX 78701"}
    - {type: yes}
    - {type: undo that, has: [can't take it back]}
    - {type: pay Maria 20 on Friday}
    - {type: yes}
    - {type: undo that, expects: confirmation, has: [cancel the payment of $20.00]}
    - {type: yes}
  bank: {address: "9 High St, Austin, TX 78701"}

- name: One change doesn't answer for another
  steps:
    - {type: send 50 to Maria}
    - {type: "how long will it take?", expects: confirmation, lacks: [haven't done it yet]}
    - {type: yes}
    - {type: "is my bill paid?", lacks: [went through]}
    - {type: "did the payment yesterday go through?", lacks: [went through]}
    - {type: cancel my payment to Elm Rentals}
    - {type: yes}
    - {type: cancel my payment to Metro Power}
    - {type: talk to a person}
    - {type: "did the cancellation go through?", has: [called off], lacks: [went through]}
    - {type: cancel a scheduled payment}
    - {type: "no", has: [left it as it is]}
  bank: {balances: {checking: 1950}, scheduled: [Metro Power 90.00 2026-07-08 once]}

- name: A call back takes its turn among the requests
  signed_in: false
  steps:
    - {type: "call me back and what are your opening hours?", expects: phone}
    - {type: 217 555 0142, has: [555-0142, 9 am]}
    - {type: write to me, expects: email}
    - {type: "what's my balance?", has: [set aside your request to get a written reply]}

- name: What waited for a forgotten code is named when it is dropped
  signed_in: false
  steps:
    - {type: freeze my card}
    - {type: I forgot my account number}
    - {type: "what are your opening hours?", has: [set aside your request to freeze a card]}

- name: Words beside a secret count
  signed_in: false
  verified: false
  steps:
    - {type: send 50 to Maria}
    - {type: "my account number is {account} and my code is {code}, actually make it 15", has: [$15.00]}
    - {type: make it 1500, expects: one_time_code}
    - {type: "never mind {one_time_code}", expects: null, has: [cancelled]}

- name: An online code inside a request is no amount
  signed_in: false
  steps:
    - {type: "{account}"}
    - {type: "{code} move money from savings to checking"}
    - {type: "{code}", expects: amount, lacks: ["7,315"]}
