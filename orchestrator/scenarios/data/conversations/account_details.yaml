- name: Routing and account number, in one answer
  customer: &customer
    payees: [{name: Metro Power}]
    accounts:
      - account_type: checking
        balance: "2000.00"
        routing_number: "990001232"
        cards: [{last_four: "1122"}]
        transactions:
          - {transaction_date: "2026-06-16T14:00:00Z", description: Harbor Inn, amount: "-350.00", status: pending}
          - transaction_date: "2026-06-15T14:00:00Z"
            description: Sofa Depot
            amount: "-2400.00"
            status: declined
            decline_reason: insufficient_funds
      - {account_type: savings, balance: "9000.00", nickname: Vacation Fund, interest_rate: "3.250"}
      - account_type: credit_card
        balance: "-400.00"
        credit_limit: "3000.00"
        payment_due: {date: 2026-06-25, minimum: "35.00", statement_balance: "310.00"}
      - account_type: loan
        nickname: Auto Loan
        balance: "-8200.00"
        payoff_amount: "8231.40"
        payment_due: {date: 2026-07-05, minimum: "289.00"}
      - {account_type: certificate, balance: "5000.00", interest_rate: "4.1", maturity_date: 2027-03-01}
  steps:
    - type: "What's my routing and account number?"
      intent: account_details
      has: ["routing number is 990001232", "account number is 73"]
    - {type: "and for savings?", has: [I can't see the routing number, "3402"]}

- name: Rates, a limit and a maturity
  customer: *customer
  steps:
    - {type: what rate am I getting on my vacation fund, has: [3.25%], lacks: [4.1%]}
    - {type: what's my credit limit, has: ["$3,000.00"]}
    - {type: when does my CD mature, has: ["March 1, 2027"]}
    - {type: what's the APR on my credit card, has: [can't see the interest rate]}

- name: The balance, and what of it is available
  customer: *customer
  steps:
    - {type: what's in checking, has: ["$2,000.00", "$1,650.00 available"]}
    - {type: what's the available balance in savings, has: [All of it is available]}
    - {type: move 1800 to savings, expects: amount, has: ["$1,650.00 available"]}

- name: A loan, a certificate and a nickname
  customer: *customer
  steps:
    - {type: how much do I still owe on my car loan, has: ["You owe $8,200.00 on your auto loan"], lacks: [taken]}
    - {type: what's my mortgage balance, has: ["can't see an account called “mortgage"], lacks: ["$8,200"]}
    - {type: never mind}
    - {type: how much is in my certificate, has: ["$5,000.00"]}
    - {type: put 50 in my vacation fund, expects: confirmation, has: [savings]}
    - {type: "no, take it from the CD", has: [can't be sent from a certificate]}

- name: What is due, and paying the minimum
  customer: *customer
  steps:
    - type: when is my credit card payment due
      intent: payment_due
      has: ["$35.00", June 25, "$310.00"]
    - {type: pay the minimum, expects: confirmation, has: [$35.00 from your checking to your credit card]}
    - {type: yes}
    - {type: what's the minimum on my credit card, has: [covered, "$275.00"]}
  bank: {balances: {checking: 1965, credit_card: -365}}

- name: All that is due, and a bill that is someone else's
  customer: *customer
  steps:
    - {type: when are my payments due, has: ["$35.00", "$289.00", July 5]}
    - {type: when is my electric bill due, has: [bills from others], lacks: ["$35.00"]}

- name: A payoff is quoted, and a loan can't be overpaid
  customer: *customer
  steps:
    - {type: what's the payoff on my auto loan, has: ["$8,231.40"]}
    - {type: pay 8500 on my auto loan from savings, has: [more than, "$8,231.40"]}
    - {type: all of it, expects: confirmation, has: ["$8,231.40", payoff]}

- name: The statement balance, on the due date
  customer: *customer
  steps:
    - type: pay my credit card statement balance on the due date
      has: ["$310.00", June 25]
    - {type: make it June 29, has: [after the due date]}

- name: Autopay follows the bill, and can be turned off
  customer: *customer
  steps:
    - {type: set up autopay for my credit card, intent: pay_bill, expects: amount}
    - {type: the statement balance, has: [on each due date, June 25]}
    - {type: yes, has: [Autopay will pay the statement balance]}
    - {type: turn off autopay on my credit card, has: [the statement balance]}
    - {type: yes, has: [cancelled]}

- name: A loan's autopay needs no amount
  customer: *customer
  steps:
    - {type: I want my car loan paid automatically, has: [the amount due, July 5]}
    - {type: yes}
  bank: {scheduled: [loan ending 3404 289.00 2026-07-05 monthly]}

- name: Why a card was declined, and the next step
  customer: *customer
  steps:
    - type: why did my card get declined
      intent: card_declined
      has: ["$2,400.00", Sofa Depot, enough money, "$1,650.00 available", move money in]
    - {type: yes, intent: transfer}

- name: No decline on record is not made into one
  steps:
    - {type: my debit card was declined at Fresh Fields, has: [no declined payment, active]}

- name: Statements, by month and the latest
  customer:
    accounts:
      - account_type: checking
        balance: "90.00"
        transactions: [{transaction_date: "2026-02-20T14:00:00Z", description: Fresh Fields, amount: "-10.00"}]
  steps:
    - {type: I need my May statement for checking, intent: statements, has: [May 2026], card: [.pdf]}
    - {type: can I get my last two statements, has: [2 statements], card: [April 2026, May 2026]}
    - {type: checking statement for January, has: [I see no statement, latest]}
    - {type: where's my 1099, has: [no tax form]}

- name: A new card's day of arrival
  steps:
    - {type: where is my new card, has: [can't see a new card]}
    - {type: my debit card is cracked}
    - {type: yes}
    - {type: what's my balance}
    - {type: when will my new card get here, has: [June 26]}
  bank: {cards: {debit: replaced}}

- name: It is the account that was just named
  customer: *customer
  steps:
    - {type: what's the rate on my certificate}
    - {type: and how much is in it, has: ["$5,000.00"], lacks: [checking]}
    - {type: what do I owe on the card, has: ["$400.00"], lacks: [checking]}
