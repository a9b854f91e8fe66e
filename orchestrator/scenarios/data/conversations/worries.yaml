- name: '"One" is a payment, and no dollar'
  steps:
    - {type: shift the Metro Power one to July 15, has: [Move the payment of $90.00], lacks: [$1.00]}
    - {type: make it 95, has: [$95.00 on July 15]}
    - {type: no}

- name: A charge that is recognised after all isn't disputed
  steps:
    - {type: "I don't recognize the Gadget Barn charge", expects: confirmation}
    - {type: "ahh wait, the headphones. I bought those myself", expects: null, has: [Nothing was done]}

- name: A pause is heard, and a check on it changes nothing
  steps:
    - {type: cancel the Metro Power payment, expects: confirmation}
    - {type: "hold on, let me think it over", expects: confirmation, has: [No rush]}
    - {type: "so it isn't cancelled yet?", expects: confirmation, has: [still as it was]}
    - {type: no}

- name: Words that change nothing are said to change nothing
  steps:
    - {type: send Maria 40, expects: confirmation}
    - {type: make it 40, expects: confirmation, has: [no change, $40.00]}
    - {type: make it 45, expects: confirmation, lacks: [no change]}
    - {type: no}

- name: A no that leads a question drops the change
  steps:
    - {type: send Maria 40, expects: confirmation}
    - {type: "no, what does a wire cost?", expects: null, has: [Nothing was done], lacks: [Shall I]}

- name: An answer that describes another charge starts the search afresh
  steps:
    - {type: dispute the 700 dollar charge, expects: charge, has: [can't find]}
    - {type: Hilltop Fuel, expects: reason, has: [$51.25 at Hilltop Fuel]}
    - {type: never mind}

- name: After a scam warning, questions get advice and start nothing
  steps:
    - {type: "a man from the tax office says I must pay 900 in gift cards today or be arrested", has: [scam]}
    - {type: "so I'm not meant to pay him?", expects: null, has: ["Don't pay"]}
    - {type: "and where can I report it", expects: null, has: [take your report], lacks: [let you down]}
    - {type: ought I to lock my card, expects: null, has: [safest to freeze]}
    - {type: "yes", expects: card}
    - {type: never mind}

- name: Checking that nothing was tampered with changes nothing
  steps:
    - {type: "nobody has put a new payee on my account, have they?", expects: null, has: [Maria Lopez]}
    - {type: "and no one has altered my address?", expects: null, has: [7 Willow Lane]}

- name: A question is neither a yes nor a name
  steps:
    - {type: "I've been laid off and can't pay my bills", has: [talk to a person]}
    - {type: am I going to be charged for being late, lacks: [Of course]}
    - {type: add a payee, expects: payee}
    - {type: will they find out that I added them, expects: payee, lacks: [account number]}
    - {type: why do you ask, expects: payee, has: [I need it]}
    - {type: never mind}

- name: What the documents don't say of the thing in hand isn't guessed
  steps:
    - {type: freeze my debit card, expects: confirmation}
    - {type: will that upset my landlord, expects: confirmation, has: [can't tell]}
    - {type: "yes"}
    - {type: "should I order a new one?", expects: null, has: [a new one is safest]}
  bank: {cards: {debit: frozen}}

- name: A cancellation isn't said to have gone through
  steps:
    - {type: cancel the Metro Power payment}
    - {type: "yes"}
    - {type: "so that's definitely off?", has: [is cancelled], lacks: [went through]}
    - {type: "do I need to do anything else?", has: [nothing more]}
  bank: {scheduled: [Elm Rentals 1200.00 2026-07-02 monthly]}

- name: A doubt of an answer gets the offer of a person
  steps:
    - {type: what's in checking}
    - {type: "you sure about that?", has: [on record, talk to a person], lacks: [No rush]}

- name: A shop that was just shown is no small talk
  steps:
    - {type: show my transactions}
    - {type: "what on earth is Bean There Coffee", has: [Bean There Coffee], lacks: [only help with banking]}

- name: A fee that is repeated is no check's number
  steps:
    - {type: stop check 1043, expects: confirmation}
    - {type: "25 dollars, really", expects: confirmation, lacks: [check 25]}
    - {type: no}

- name: A customer who will call someone else first gets no call back
  steps:
    - {type: send Maria 40, expects: confirmation}
    - {type: hold on I need to call her back, expects: confirmation, has: [No rush], lacks: [I've asked]}
    - {type: let me email them first, expects: confirmation, lacks: [I've asked]}
    - {type: no}
