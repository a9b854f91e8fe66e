# Whatever is named is used, or the banker says that it couldn't be.

- name: An account that the customer doesn't have is no other account
  steps:
    - {type: what's in my IRA, has: [“ira”], lacks: ["$2,000.00"]}
    - {type: never mind}
    - {type: the balance on my car loan, has: [no loan account], lacks: ["$2,000.00"]}
    - {type: never mind}
    - {type: how much is in my Christmas club account, has: [christmas club], lacks: ["$2,000.00"]}

- name: A credit union's words for accounts, and another bank's name
  steps:
    - {type: what do I have in my share draft account, has: ["checking balance is $2,000.00"]}
    - {type: "and my regular shares?", has: ["savings balance is $9,000.00"]}
    - {type: how much is in my Chase checking, has: [“Chase checking”, "$2,000.00"]}

- name: A shop that isn't there is named
  steps:
    - {type: did Netflix charge me this month, has: [Netflix], lacks: [Fresh Fields]}

- name: All balances and some transactions, in one breath
  steps:
    - {type: all my balances and the last three things that hit checking, has: ["$9,000.00", "$63.40", "$51.25"]}

- name: A method, a condition and an end are each spoken of
  routes: {GET features: {features: [profile, payees, transfers, payments, cards, disputes]}}
  steps:
    - {type: zelle maria 40 bucks, has: [“zelle”, ordinary payment, "$40.00"]}
    - {type: never mind}
    - {type: send Maria 40 if my paycheck has come, has: [“if my paycheck has come”]}
    - {type: never mind}
    - {type: pay Maria 40 monthly until March 5, expects: date}
    - {type: today, has: [“March 5”, until you cancel it, starting today]}
    - {type: never mind}
    - {type: pay my credit card in full every month, expects: amount, has: [always the same sum]}

- name: One month of a series is not the whole series
  routes: {GET features: {features: [profile, payees, transfers, payments, cards, disputes]}}
  steps:
    - {type: cancel the rent for July only, expects: null, has: [can't skip just one]}

- name: What the money is for is not when to pay, even with a weekday in it
  steps:
    - {type: send Maria 25 for Friday dinner, intent: transfer, expects: confirmation, lacks: [June 19]}

- name: Another person's savings aren't the customer's
  steps:
    - {type: move 100 to the savings account belonging to my son Justin, has: [Justin], lacks: [your savings]}
    - {type: send it to Maria's savings account, has: [to Maria Lopez, saved for Maria Lopez]}

- name: A sum with a pause in it, a vague day, and a payee with digits
  customer: {payees: [{name: +1-2 Rentals}, {name: Elm Rentals}, {name: Metro Power}]}
  steps:
    - {say: Transfer $200. And $50 to my savings., expects: amount, has: ["$250.00"]}
    - {type: never mind}
    - {type: pay Metro Power 30 on a later date, expects: date}
    - {type: never mind}
    - {type: Send $5 to +1-2 Rentals, expects: confirmation, has: ["$5.00"]}

- name: A natural yes confirms, and one with a question gets its answer first
  steps:
    - {type: send money to Maria}
    - {type: 17 bucks is the transfer amount, expects: confirmation}
    - {type: "Yes, how long will it take?", expects: confirmation, has: [at once, Shall I go ahead], lacks: ["$17.00"]}
    - {type: "Yes, that info is correct.", has: [Done]}
    - {type: how long will that take, has: [can't see how soon it reaches Maria Lopez]}
  bank: {balances: {checking: 1983}}

- name: Small talk gets a small answer
  steps:
    - {type: how are you today, intent: greeting, has: [I'm well], lacks: [transcript]}
    - {type: hey whats in my checking rn, intent: balance, has: ["$2,000.00"]}

- name: A day, an end and a card that the model mislabels are still heard
  routes: {GET features: {features: [profile, payees, transfers, payments, cards, disputes]}}
  steps:
    - {type: schedule metro 45 for monday from checking, has: [on June 22]}
    - {type: never mind}
    - {type: pay metro 59.99 tmrw from checking, has: [tomorrow]}
    - {type: never mind}
    - {type: "Pay Maria $18.40 monthly starting July 21, and stop after December.", has: [July 21, can't set an end]}
    - {type: never mind}
    - {type: Pay Metro Power forty five dollars and put it on my credit card, lacks: [Shall I go ahead]}
