- name: Two people and two sums, with the verb said once
  steps:
    - {type: Send Maria 20 and Chris 30, has: [$20.00 from your checking to Maria Lopez]}
    - {type: yes, expects: recipient}
    - {type: taylor, has: [$30.00 from your checking to Chris Taylor]}
    - {type: yes}
    - {type: "pay Metro Power $15, Elm Rentals $25", has: [$15.00 from your checking to Metro Power]}
    - {type: no, has: [$25.00 from your checking to Elm Rentals]}
    - {type: no}
    - {type: send Maria 20 and make it 25, has: [$25.00 from your checking to Maria Lopez]}
  bank: {balances: {checking: 1950}}

- name: The other way round, and then the new balances
  steps:
    - {type: move 50 to savings}
    - {type: wait no the other way round, has: [$50.00 from your savings to your checking]}
    - {type: go, emotion: happy}
    - {type: "what's my new balance", has: ["$2,050.00", "$8,950.00"]}
    - {type: move 40 from savings to my credit card}
    - {type: yes}
    - {type: "and what's left now?", has: ["$8,910.00", $360.00], lacks: [checking]}
  bank: {balances: {checking: 2050, savings: 8910, credit_card: -360}}

- name: Money can't be collected from a payee
  steps:
    - {type: send Maria 20}
    - {type: the other way around, expects: source, has: [not collect]}
    - {type: never mind}
    - {type: transfer 20 from Maria to my checking, lacks: [Shall I], has: [not collect]}

- name: A detail that is called wrong is asked for again
  steps:
    - {type: send 25 to Chris Taylor}
    - {type: not from checking, expects: source}
    - {type: savings, has: [$25.00 from your savings to Chris Taylor]}
    - {type: "no, wrong person", expects: recipient}
    - {type: maria, has: [$25.00 from your savings to Maria Lopez]}
    - {type: change the amount, expects: amount}
    - {type: half of it, expects: amount, has: [rather than a share]}
    - {type: 30}
    - {type: a different day, expects: date}
    - {type: tomorrow, has: [$30.00 from your savings to Maria Lopez tomorrow]}
    - {say: Go, expects: confirmation}
    - {type: bye, has: [nothing was done]}

- name: The usual amount is the last one paid
  steps:
    - {type: pay the electric bill, has: [Metro Power]}
    - {type: "how much was it last time?", expects: confirmation, has: [Last time it was $88.00]}
    - {type: no}
    - {type: "pay the rent, same as last month", has: ["$1,200.00 from your checking to Elm Rentals today"]}
    - {type: no}
    - {type: send Maria the usual, expects: amount, has: [can't find an earlier payment]}

- name: The card by any name, and a minimum that isn't known
  steps:
    - {type: how much do i owe on the visa, has: [owe $400.00]}
    - {type: pay off my card, has: [$400.00 from your checking to your credit card]}
    - {type: no just the minimum, expects: amount, has: [statement]}

- name: A transfer can't be undone, and isn't told as if it were new
  steps:
    - {type: send Maria 20}
    - {type: yes}
    - {type: say that again, has: ["I said: Done"]}
    - {type: undo that, has: [can't take it back]}
  bank: {balances: {checking: 1980}}

- name: A freeze can be undone
  steps:
    - {type: freeze my credit card}
    - {type: yes}
    - {type: "found it!", has: [unfreeze your credit card]}
    - {type: yes}

- name: A new one, of the card that was just frozen
  steps:
    - {type: lock debit card and send me a new one}
    - {type: yes, expects: reason}
    - {type: it got eaten by the atm, has: [cancel your debit card]}
    - {type: yes}
    - {type: when will it arrive, has: [should arrive by]}
  bank: {cards: {debit: replaced}}

- name: Secrets that are typed when an amount is due
  steps:
    - {type: send money to Maria}
    - {type: 4111 1111 1111 1111, expects: amount, has: [keep it private], lacks: ["111"]}
    - {type: 3782 822463 10005, expects: amount, lacks: ["822", "782"]}
    - {type: "{code}"}

- name: An account number that the customer doesn't know
  signed_in: false
  steps:
    - {type: how much money i got, expects: sign_in}
    - {type: dunno my account number, has: [staff can help]}

- name: Scheduled payments that can't be edited, or aren't there
  routes: {GET features: {features: [profile, payees, transfers, payments, cards, disputes]}}
  steps:
    - {type: "what's scheduled", has: [2 scheduled payments]}
    - {type: change the rent to 1500, has: [can't edit, Elm Rentals]}
    - {type: cancel the scheduled payment for Maria, has: [No payment to Maria Lopez]}

- name: Whether something has happened is about the latest, and purchases aren't payments
  steps:
    - {type: did my paycheck come in, has: ["$3,100.00", June 1], lacks: [May]}
    - {say: "When was I last paid?", has: ["$3,100.00"]}
    - {type: what was my biggest purchase in May, has: [$80.00]}
    - {type: did I spend more than last month, has: [this month]}
    - {type: whole year, has: [this year]}

- name: Exasperation gets the offer of a person
  steps:
    - {type: this is useless, has: [frustrating, talk to a person]}
    - {type: yes, intent: human}

- name: A second thought in the same breath replaces the first
  steps:
    - {type: "send 15 to maria, actually no, send it to chris taylor instead", has: [$15.00, Chris Taylor]}
    - {type: yes, expects: null}
    - {type: "send 15 to Chris Taylor, no wait, Maria", has: [$15.00 from your checking to Maria Lopez]}
    - {type: never mind}
    - {say: "Send Maria 40. Sorry, send Maria 14.", has: [$14.00]}
    - {type: no, expects: null}
  bank: {balances: {checking: 1985}}

- name: A correction may follow a plain no, but only at once
  steps:
    - {type: pay Metro Power 84}
    - {type: not today, expects: null}
    - {type: friday next week, has: [$84.00 from your checking to Metro Power on June 26]}
    - {type: no}
    - {type: thanks}
    - {type: tomorrow, expects: null}

- name: Naming the other end turns a transfer around
  steps:
    - {type: move 100 from savings to checking}
    - {type: no I meant from checking, has: [$100.00 from your checking to your savings]}

- name: Fraud with no charge in mind
  steps:
    - {type: I think someone hacked my account, expects: charge}
    - {type: not sure, expects: confirmation, has: [suspected fraud]}

- name: What is earned isn't what is spent, and one bill isn't all
  steps:
    - {type: how much did I make last month, has: ["3,100.00"], lacks: [spent]}
    - {type: when is rent due, has: [Elm Rentals], lacks: [Metro Power]}
    - {type: what's my balance}
    - {type: thanks and the card, has: [owe $400.00]}

- name: A call back's number is corrected
  steps:
    - {type: Call me back, has: [555-0123]}
    - {type: "no, it's 415 555 0189", has: [(415) 555-0189]}
