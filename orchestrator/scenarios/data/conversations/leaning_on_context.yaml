- name: The card, after a balance
  steps:
    - {type: "What's my balance?"}
    - {type: what about the card, intent: balance, has: [owe $400.00]}

- name: A payee by trade, and an amount noted while the payee is still unknown
  steps:
    - {type: send the electric people 40, has: [$40.00 from your checking to Metro Power]}
    - {type: send 40 to bob, has: [can't find Bob]}
    - {type: no wait make it 45, expects: recipient, has: [got it], lacks: [can't find]}
    - {type: my landlord, has: [$45.00 from your checking to Elm Rentals]}

- name: The period before the one in hand
  steps:
    - {type: "How much did I spend last month?"}
    - {type: "and the month before?", intent: spending, has: [$12.99 in April]}
    - {type: "and the year before?", has: [in April 2025]}
    - {type: "How much did I spend last week?"}
    - {type: "what about the week before that?", has: ["$1,258.09 from June 1 to June 7"]}

- name: A holiday is a date, and a time that isn't one is asked about
  steps:
    - {type: Show transactions over 1000 dollars since Memorial Day, has: [2 transactions, since May 25]}
    - {type: Show transactions over 100 bucks since my birthday, expects: period, has: [since my birthday]}
    - {type: since June 5, has: [Gadget Barn, since June 5], lacks: [Payroll]}
    - {type: Show transactions over 3000 dollars, has: [since April]}

- name: A wallet that is gone gets the freeze at once
  steps:
    - {type: my wallet got nicked, intent: replace_card, expects: confirmation, has: [freeze your debit card, and credit card]}

- name: Disputing what the insights named
  steps:
    - {type: "Any insights for me?"}
    - {type: dispute it, intent: dispute, expects: confirmation, has: [Olive Bistro, twice]}

- name: Disputing the charge that was just told
  steps:
    - {type: "What was my last purchase?"}
    - {type: I want to dispute that, intent: dispute, expects: reason, has: ["$63.40"]}
    - {type: wrong amount, expects: confirmation, has: ["$63.40"]}

- name: Cancelling the payment that was just scheduled
  steps:
    - {type: Pay Maria 20 dollars on Friday}
    - {type: yes}
    - {type: cancel it, intent: scheduled_payments, expects: confirmation, has: [$20.00 to Maria Lopez]}
    - {type: yes}
    - {type: "What payments are scheduled?"}
    - {type: cancel it, expects: payment}

- name: The last salary is one figure
  steps:
    - {type: when did I last get paid, has: ["$3,100.00", June 1], lacks: [Fresh Fields, May]}
    - {type: how much was my last salary, has: ["$3,100.00"], lacks: [May]}

- name: An answer in a whole sentence keeps what was said before
  steps:
    - {type: I need to make a transfer to Maria, expects: amount}
    - {type: "Please move $530 from my savings account.", has: [$530.00 from your savings to Maria Lopez]}
    - {type: Transfer 600 dollars from checking, has: [$600.00 from your checking to Maria Lopez]}
    - {type: "I don't want to transfer anything. Bye.", expects: null}

- name: A payee's account is not the customer's
  steps:
    - {type: Transfer 20 dollars from my savings, expects: recipient}
    - {type: It goes to the savings account of Maria, has: [from your savings to Maria Lopez]}

- name: An acknowledgement is not a yes, nor a refusal a request
  customer: {accounts: [{account_type: checking, balance: "12.00"}]}
  steps:
    - {type: "What's my balance?"}
    - {type: Sounds good., has: [anything else], lacks: [waiting]}
    - {type: "What's my balance?"}
    - {type: great., has: [anything else]}
    - {type: "Ok, thank you.", intent: thanks, has: [welcome]}
    - {type: "No, I don't want to transfer any money.", expects: null}
    - {type: No Thanks for your help, lacks: [understand]}

- name: A request after the credentials is answered too
  signed_in: false
  steps:
    - {type: "hi my pin is {code} and my account is {account}, what's my balance", has: ["$2,000.00"]}

- name: Another's account number is refused, and the customer's own is not
  steps:
    - {type: balance of account 88172600, intent: refused, expects: null}
    - {type: "balance of account {account}", has: ["$2,000.00"]}

- name: A card number doesn't come back as amounts
  steps:
    - {type: Send money to Maria, expects: amount}
    - {type: 4539 1488 0343 6467, expects: amount, lacks: ["539", "467"]}
    - {type: 219 09 9999, expects: amount, lacks: ["219", "999"]}
    - {type: "99999999", expects: amount, has: [over the limit]}
    - {type: "1500", has: ["$1,500.00"]}
    - {type: go on then}
  bank: {balances: {checking: 500}}
