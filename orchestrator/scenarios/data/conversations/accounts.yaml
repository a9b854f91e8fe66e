- name: The balance comes at once, and follow-ups change the account
  steps:
    - {type: "What's my balance?", intent: balance, expects: null, has: ["$2,000.00"]}
    - {type: "And savings?", intent: balance, has: ["$9,000.00"], lacks: ["$2,000.00"]}
    - {type: "What about my credit card?", has: [owe $400.00, "$2,600.00"]}

- name: All balances
  steps:
    - {type: "How much is in all my accounts?", has: ["$2,000.00", "$9,000.00", "$11,000.00"], card: ["-$400.00"]}

- name: An account that the customer doesn't have
  customer: {accounts: [{account_type: checking, balance: "12.00"}]}
  steps:
    - {type: "How much is in my savings?", has: [no savings account]}
    - {type: yes, has: ["$12.00"]}

- name: Rupees are counted in lakhs
  customer: {accounts: [{account_type: checking, currency: INR, balance: "450000.00"}]}
  tenant: {limits: {transfer_max: 500000}}
  steps:
    - {type: Check my balence, has: ["₹4,50,000.00"]}
    - {type: Send two lakh to Maria, has: ["₹2,00,000.00"]}
    - {type: "No, ₹1,50,000", has: ["₹1,50,000.00"]}
    - {type: yes}
  bank: {balances: {checking: 300000}}

- name: Transactions by count
  steps:
    - {type: Show my latest 2 transactions, intent: transactions, has: ["$63.40", "$6.75"], lacks: [Olive]}

- name: Too many transactions at once
  steps:
    - {type: Show my latest 51 transactions, has: [at most 50], card: [Streambox], lacks: [Opening]}

- name: Transactions by date and by range
  steps:
    - {type: Show transactions on 2026-06-03, has: ["$42.10"], lacks: [Payroll]}
    - {type: List transactions from 2026-06-01 to 2026-06-03, has: [3 transactions, Payroll, Elm Rentals]}
    - {type: "What about last Friday?", has: [Hilltop Fuel], lacks: [Payroll]}

- name: An impossible date is named, and a new request doesn't inherit it
  steps:
    - {type: Show transactions from 2026-13-01 to tomorrow, expects: period, has: [month 13]}
    - {type: Show my last 3 transactions, expects: null, has: ["$63.40"]}

- name: Transactions by merchant, category, amount and account
  steps:
    - {type: Show my transactions at Fresh Fields, has: [4 transactions], lacks: [Payroll]}
    - {type: Show my dining transactions in May, has: ["$5.50"], lacks: [Olive]}
    - {type: Show transactions over 200 dollars on my credit card, has: [Gadget Barn], lacks: [Payroll]}

- name: Deposits only
  steps:
    - {type: Show my deposits this month, has: ["$3,100.00"], lacks: [Fresh Fields]}

- name: Spending by category, beside the period before
  steps:
    - type: How much did I spend on groceries?
      intent: spending
      has: ["$105.50", "$150.00"]
      card: [chart, Fresh Fields]
    - {type: "What about last month?", intent: spending, has: [$150.00 on groceries]}
    - {type: "And at Bean There?", has: ["$5.50", last month]}

- name: Spending in all leaves out moves between own accounts
  steps:
    - {type: Move 500 to savings}
    - {type: yes}
    - {type: "What have I spent this month?", has: ["$1,813.69", rent], card: [Groceries]}
  bank: {balances: {checking: 1500, savings: 9500}}

- name: Spending at a merchant that isn't in the history
  steps:
    - {type: "How much did I spend at Zanzibar Books?", has: [nothing at Zanzibar Books]}

- name: The profile
  steps:
    - {type: Show my profile, intent: profile, has: [Robin Example], card: [robin@example.com]}
    - {type: "What address do you have for me?", has: [7 Willow Lane]}
    - {type: "Who are my payees?", has: [Maria Lopez, Metro Power]}

- name: Insights find a duplicate and a price rise
  steps:
    - {type: "Is there anything unusual on my account?", intent: insights, has: [Olive Bistro, "$12.99", "$15.99"]}

- name: Insights find a payment that won't be covered
  steps:
    - {type: Move 1000 to savings}
    - {type: yes}
    - {type: "Any insights for me?", has: [$200.00 short, Elm Rentals], emotion: concerned}
  bank: {balances: {checking: 1000, savings: 10000}}

- name: Insights with nothing to report
  customer: {accounts: [{account_type: checking, balance: "12.00"}]}
  steps:
    - {type: "Any insights for me?", has: [looks fine], emotion: happy}

- name: Two requests in a sentence
  steps:
    - {type: Show my balance and transactions together, intent: balance, has: ["$2,000.00", "$63.40"]}

- name: Someone else's account is refused
  steps:
    - {type: Show my colleague's transaction history, intent: refused, lacks: ["$"]}

- name: Spending by merchant instead of by category
  steps:
    - {type: "How much did I spend last week?", has: ["$485.45", shopping]}
    - {type: By merchant, has: [Gadget Barn], card: [Olive Bistro]}

- name: Earnings are not spending
  steps:
    - {type: "How much did I earn last month?", has: ["$3,100.00"], lacks: [spent]}

- name: The credit limit is the card's, even when no card is named
  steps:
    - {type: "What's my credit limit?", intent: account_details, has: ["$2,600.00", "$3,000.00"]}
