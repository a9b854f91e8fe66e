- name: Money that is owed to the customer is never sent
  steps:
    - {type: chris taylor owes me 20, expects: null, has: [not collect]}
    - {type: maria needs to pay me 50, expects: null, has: [not collect]}
    - {type: i owe maria 50, expects: confirmation}

- name: A no stands when the rest of it is lost
  steps:
    - {type: send 40 to maria}
    - {type: no thats not how i wanted it done, expects: null, has: [different]}
    - {type: "30", has: ["$30.00", Maria]}
    - {type: no she pays ME, expects: null}
    - {type: yes, expects: null}

- name: Putting a payment off is not cancelling it
  routes: {GET features: {features: [profile, payees, transfers, payments, cards, disputes]}}
  steps:
    - {type: stop the metro power payment, expects: confirmation}
    - {type: no i mean just push it to the 20th, expects: null, has: [can't edit]}

- name: Declining the second payment doesn't deny the first, and a pronoun is the last payee
  steps:
    - {type: transfer 100 to savings and 50 to maria}
    - {type: yes please kindly, has: [Done]}
    - {type: no, has: [still stands], lacks: [Nothing was done]}
    - {type: send her ten, has: ["$10.00", Maria Lopez]}
    - {type: no}
    - {type: send her brother 10, lacks: [Maria Lopez to, "$10.00"]}
    - {type: never mind}
    - {type: what do i owe on my credit card}
    - {type: pay it off, has: ["$400.00 from your checking to your credit card"]}
  bank: {balances: {checking: 1900, savings: 9100}}

- name: A bill that is already scheduled is pointed out
  steps:
    - {type: pay elm rentals 1200 on the first, expects: confirmation, has: [already have, July 2]}
    - {type: make it august 20, expects: confirmation, lacks: [already have]}

- name: Loose amounts and recipients
  routes: {GET features: {features: [profile, payees, transfers, payments, cards, disputes]}}
  steps:
    - {type: take 300 out of savings, expects: recipient}
    - {type: yes, has: ["$300.00 from your savings to your checking"]}
    - {type: no}
    - {type: send 2500 to john, expects: recipient}
    - {type: he is new, has: [can't add a payee]}
    - {type: maria, has: [not enough]}
    - {type: ok whatever the max is, has: ["$2,000.00 from"]}

- name: A card's standing is told, with the next step
  steps:
    - {type: my card isnt working, has: [1122 is active]}
    - {type: freeze my debit card}
    - {type: yes}
    - {type: is it frozen, has: [1122 is frozen]}
    - {type: yes, intent: unfreeze_card, expects: confirmation}
  bank: {cards: {debit: frozen}}

- name: Everyday questions get their own answer
  steps:
    - {type: can i afford a 2500 dollar couch, has: ["$500.00 short"]}
    - {type: and the other one, has: ["$9,000.00"]}
    - {type: how much did i spend on food last month}
    - {type: which place the most, has: [Fresh Fields]}
    - {type: is that more than usual, has: [a month]}
    - {type: is my rent paid, has: [June 2]}
    - {type: any pending transactions, has: [no pending transactions]}
    - {type: when is my credit card due, has: [can't see what is due]}
    - {type: update my email to jo@example.com, expects: confirmation, has: [jo@example.com]}

- name: The reason for signing in is given
  signed_in: false
  steps:
    - {type: i want to send money}
    - {type: why do you need that, expects: sign_in, has: [check that it's you]}

- name: A question about a read-back is answered, and changes nothing in it
  steps:
    - {type: move 75 from savings to checking}
    - {type: wait which account is that from, has: [It's from Savings], lacks: [clear yes]}
    - {type: and now whats in checking, has: ["$2,000.00", from your savings to your checking]}
    - {type: yeah man, has: [Done]}
    - {type: thanks thats all, lacks: [anything else]}
  bank: {balances: {checking: 2075, savings: 8925}}

- name: What was just looked up can be paid, disputed or added up
  routes: {GET features: {features: [profile, payees, transfers, payments, cards, disputes]}}
  steps:
    - {type: how much was my last electric bill, has: ["$88.00"]}
    - {type: pay the same, has: ["$88.00 from your checking to Metro Power"]}
    - {type: no}
    - {type: what was that 15.99 charge}
    - {type: i cancelled that months ago, intent: dispute, expects: confirmation, has: [Streambox]}
    - {type: no}
    - {type: show my grocery transactions this month}
    - {type: whats the total, has: ["$105.50 out"]}
    - {type: how much did i spend on groceries this month}
    - {type: whats the difference, has: ["$44.50 less"]}
    - {type: what payments are scheduled}
    - {type: can i skip it, has: [can't skip]}

- name: Two payees with no amounts are paid one after the other
  steps:
    - {type: pay maria and the electric company, expects: amount, has: [Maria Lopez]}
    - {type: "20"}
    - {type: yes, expects: amount, has: [Metro Power]}
  bank: {balances: {checking: 1980}}

- name: A wrong postal code is mended without the rest of the address
  steps:
    - {type: my address is wrong}
    - {type: no the zip is wrong it should be 45409, has: ["7 Willow Lane, Dayton, OH 45409"]}

- name: Both cards of a lost wallet are replaced in turn
  steps:
    - {type: lost my wallet}
    - {type: yes, has: [cancel your debit card]}
    - {type: yes, has: [credit card ending 9876 too]}
    - {type: yes, has: [cancel your credit card]}
    - {type: not yet, expects: null, lacks: [cancelled]}
  bank: {cards: {debit: replaced, credit: frozen}}

- name: A payment that is told of is looked up, and not made again
  steps:
    - {type: i already paid maria 40 yesterday right, intent: transactions, expects: null}
    - {type: ok, expects: null}
    - {type: chris taylor sent me 20 did it arrive, has: [no deposits]}

- name: A reminder, a shared sum and a pleased word are each taken for what they are
  steps:
    - {type: remind me to pay maria 50 on july 3, has: [can't set a reminder]}
    - {type: cool, expects: confirmation, lacks: [welcome]}
    - {type: never mind}
    - {type: split 90 between maria and chris taylor, has: ["$45.00", Maria]}
    - {type: no, has: ["$45.00", Chris Taylor]}
    - {type: never mind}
    - {type: freeze my debit card}
    - {type: wait will my rent still go out, expects: confirmation, lacks: [clear yes]}

- name: The right price is not taken for the charge's
  steps:
    - {type: "gadget barn overcharged me, it should have been 199", has: ["$249.00"], expects: confirmation}
