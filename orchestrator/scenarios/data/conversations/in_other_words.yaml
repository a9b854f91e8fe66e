- name: The account number and the code with only a space between
  signed_in: false
  steps:
    - {type: whats in my acct, expects: sign_in}
    - {type: "{account} {code}", signed_in: true, has: ["$2,000.00"]}

- name: A sum for each of two people
  steps:
    - {type: send 20 each to maria and chris taylor, has: [$20.00 from your checking to Maria Lopez]}
    - {type: yes, has: [$20.00 from your checking to Chris Taylor]}
    - {type: no}
    - {type: send maria 20 tomorrow and pay metro 59.99 today, has: [Maria Lopez tomorrow]}
    - {type: no, has: [$59.99 from your checking to Metro Power today]}
  bank: {balances: {checking: 1980}}

- name: An order to a payee is never taken for a question
  steps:
    - {type: pay elm rentals the same as always, expects: confirmation, has: ["$1,200.00"]}

- name: Doing it again needs another yes
  steps:
    - {type: send maria 10}
    - {type: yes}
    - {type: do that again, expects: confirmation, has: [a second, $10.00]}
    - {type: no}
    - {type: how much have I sent maria this year, has: [$10.00, Maria Lopez], lacks: [at Transfer]}
    - {type: and chris nguyen, has: [Chris Nguyen], lacks: [$10.00]}
  bank: {balances: {checking: 1990}}

- name: A merchant's subscription is no scheduled payment, and nothing else is cancelled for it
  steps:
    - {type: cancel my streambox subscription, has: [contact them, talk to a person]}
    - {type: "I've left StreamBox, so don't let them bill me again", has: [contact them], lacks: [dispute]}

- name: The last charge is the newest, and a dispute can be asked after
  steps:
    - {type: whats the status of my dispute, has: [no open disputes]}
    - {type: I was overcharged at Fresh Fields, expects: charge}
    - {type: the last one, has: [$63.40]}
    - {type: yes}
    - {type: "what is the status of my dispute?", has: [answer is due by]}
  bank: {disputes: [wrong_amount]}

- name: Spending in parts, and on average
  steps:
    - {type: how much did I spend last month}
    - {type: on what, has: ["$1,200.00 on rent", $150.00 on groceries]}
    - {type: what do I spend on groceries on average, has: [$150.00, $75.00 a month]}

- name: A new card goes only to the address on file
  steps:
    - {type: my credit card is cracked}
    - {type: send it to my work address, expects: confirmation, has: [only to the address on file]}

- name: Four spoken figures may be dollars and cents
  steps:
    - {say: Pay Metro Power 1299, expects: amount, has: [$12.99, "$1,299.00"]}
    - {say: The first one, has: [$12.99 from your checking]}
    - {say: Never mind}
    - {say: Pay Elm Rentals 1250, expects: amount}
    - {say: "1250", has: ["$1,250.00 from your checking"]}
    - {say: Never mind}
    - {say: Pay Elm Rentals 1200, expects: confirmation}

- name: Keeping a payment isn't called cancelling it
  steps:
    - {say: Stop the rent payment, expects: confirmation}
    - {say: "Don't do that", has: [left it as it is], lacks: [cancelled]}

- name: A card with nothing on it holds no money
  steps:
    - {say: Pay my card off, has: [$400.00]}
    - {say: yes}
    - {say: List all my accounts, has: [owe nothing], lacks: [in credit card]}
    - {say: Pay my card off, has: [owe nothing]}
  bank: {balances: {checking: 1600, credit_card: 0}}

- name: A sum that stays behind, or is added
  steps:
    - {type: move everything but 100 to savings, has: ["$1,900.00 from your checking to your savings"]}
    - {type: never mind}
    - {type: leave 8500 in savings and send the rest to Maria, has: [$500.00 from your savings to Maria Lopez]}
    - {type: never mind}
    - {type: maria needs 30 bucks, has: [$30.00 from your checking to Maria Lopez]}
    - {type: make it 10 more, has: [$40.00]}
    - {type: five less, has: [$35.00]}

- name: A long word of a name is known without its first letter
  customer: {payees: [{name: Lakeside Electric}, {name: Elm Rentals}, {name: Metro Power}, {name: Gary Hill}]}
  steps:
    - {type: pay the lectric bill, has: [Lakeside Electric]}
    - {type: never mind}
    - {type: send 20 to Mary, has: [can't find Mary]}

- name: One of several payments is skipped
  steps:
    - {type: pay metro 60 and elm 110}
    - {type: skip that one, has: [$110.00 from your checking to Elm Rentals]}
    - {type: never mind}
    - {type: pay the landlord next month, intent: pay_bill}

- name: Everything but one category, the largest few, and a balance of the past
  steps:
    - {type: what did I spend last month except rent, has: [$168.49 apart from rent]}
    - {type: show the 3 biggest purchases this year, has: [$249.00, $80.00, $70.00]}
    - {type: what was my balance on June 14, has: ["$2,000.00", "June 14 your checking balance was $2,070.15"]}

- name: The customer's own transfers are no income, and an overpaid card is in credit
  steps:
    - {type: pay 410 to my credit card}
    - {type: yes}
    - {type: show my deposits today, has: [no deposits]}
    - {type: show all my balances, has: [$10.00 in credit, "$10,590.00 in all"]}
  bank: {balances: {checking: 1590, credit_card: 10}}

- name: A word beside a name that is no part of it
  steps:
    - {type: send maria twnety, expects: amount, has: [Maria Lopez]}
    - {type: never mind}
    - {type: get rid of the electric autopay, has: [cancel the payment of $90.00 to Metro Power]}
    - {type: no}
    - {type: I wanna pay metro power}
    - {type: hmm how much do i usually pay, has: [Last time it was $88.00]}

- name: The last purchase is no transfer
  steps:
    - {type: send Maria 20}
    - {type: yes}
    - {type: I want to dispute my last purchase, has: [Fresh Fields]}
    - {type: never mind}
    - {type: olive bistro billed me 2 times, expects: confirmation, has: [twice]}
  bank: {balances: {checking: 1980}}
