- name: A follow-up changes one part of the question
  steps:
    - {type: "How much did I spend on dining this month?", has: [$103.95 on dining]}
    - {type: without Olive Bistro, has: [$6.75 on dining apart from Olive Bistro]}
    - {type: "and in May?", has: [$5.50, last month]}
    - {type: "How much did I spend on groceries last month?", has: [$150.00]}
    - {type: "how many?", has: [2 charges]}
    - {type: "which was the biggest?", has: [$80.00]}
    - {type: dispute that one, intent: dispute, has: [$80.00 at Fresh Fields]}

- name: One thing against another, and in against out
  steps:
    - {type: "dining or groceries, which was more last month", has: [$144.50 more on groceries]}
    - {type: how much came in and went out last month, has: ["$3,111.20 in", "$1,368.49 out"]}
    - {type: how many purchases did I make at Fresh Fields last month, has: [2 purchases]}

- name: The entries behind a total
  steps:
    - {type: "How much did I spend on groceries last month?"}
    - {type: List those transactions, intent: transactions, has: [$80.00, $70.00], lacks: [Payroll]}

- name: A shop that isn't there is named, and no other stands in for it
  steps:
    - {type: "How much have I ever spent at Fresh Direct?", has: [nothing at Fresh Direct], lacks: [Fields]}

- name: What recurs
  steps:
    - {type: "What are my subscriptions?", has: [Streambox, $15.99]}
    - {type: "did any of them go up?", has: [$12.99 to $15.99]}
    - {type: "When do I get paid?", has: [estimate, July 1]}
    - {type: "What's due before payday?", has: [estimate, July 1]}

- name: One thing that needs attention is offered once, after the request
  steps:
    - {type: "What's my balance?", has: ["$2,000.00", possible duplicate], lacks: [Olive]}
    - {type: yes, intent: insights, has: [Olive Bistro]}
    - {type: "What's my balance?", lacks: [duplicate]}

- name: The offer is in the way of nothing
  steps:
    - {type: Send 5 dollars to Maria, expects: confirmation, lacks: [duplicate]}
    - {type: no, lacks: [duplicate]}
    - {type: "What did I spend on groceries?", has: [possible duplicate]}
    - {type: last month, intent: spending, has: [$150.00], lacks: [duplicate]}

- name: The entry before, and what followed an entry
  steps:
    - {type: "When did I last buy something at Fresh Fields?", has: [$63.40]}
    - {type: "and the one before that?", has: [second latest, $42.10]}
    - {type: "When was my last paycheck?"}
    - {type: "and how much have I spent since then?", has: [You spent, since June]}

- name: The last 30 days are thirty
  steps:
    - {type: "What did I spend in the last 30 days?", has: [since May 19, the 30 days before]}

- name: A check that hasn't come, and nothing pending
  steps:
    - {type: "Has check 1042 cleared?", has: [Not yet, check 1042]}
    - {type: "What's pending?", has: [no pending transactions]}

- name: The next one is of the bill, and not of pay
  steps:
    - {type: "When did I last pay Streambox?", has: [$15.99]}
    - {type: "when's the next one?", has: [Streambox, estimate], lacks: [Payroll]}

- name: Someone who was never named is asked about
  steps:
    - {type: "When did I last pay them?", has: [not sure], lacks: [$]}

- name: The biggest is money out, and its day is that entry's
  steps:
    - {type: "What was my biggest expense last month?", has: [largest], lacks: [Payroll]}
    - {type: when was that, has: [Elm Rentals on May 2], lacks: [I found]}

- name: Periods as people name them
  steps:
    - {type: "What did I spend on groceries in early May?", has: [$80.00, May 1 to May 10]}
    - {type: "How much have I spent since payday?", has: ["$1,813.69", paid on June 1]}
    - {type: "What did I spend from May 2 to 9?", has: ["$1,292.99", May 2 to May 9]}
    - {type: "What did I spend on groceries in the last month?", has: [$175.50, since May 18]}

- name: What the bank's record can't single out is named
  steps:
    - {type: "How much did I spend on takeout this month?", has: [“takeout”, all of dining, $103.95]}
    - {type: "What did I pay by Zelle?", has: [can't tell, “Zelle”], lacks: [$]}

- name: A payment that is told of is looked up, and not made
  steps:
    - {type: I paid Metro Power 88, intent: transactions, expects: null, has: [$88.00, June 8]}

- name: A hold and a decline
  customer:
    accounts:
      - account_type: checking
        balance: "900.00"
        transactions:
          - {transaction_date: "2026-06-15T14:00:00Z", description: Seaview Inn, amount: "-150.00", status: pending}
          - {transaction_date: "2026-06-16T14:00:00Z", description: Sofa Depot, amount: "-2400.00", status: declined}
  steps:
    - {type: "Why is there a hold?", has: [$150.00 at Seaview Inn, $750.00 available], lacks: [Sofa Depot]}
    - {type: "Did Seaview Inn charge me?", has: [$150.00, pending]}
    - {type: "Was anything declined?", has: ["$2,400.00 at Sofa Depot"], lacks: [Seaview Inn]}
