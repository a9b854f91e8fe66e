- name: Freezing a card, and unfreezing it
  steps:
    - {type: Freeze my debit card, intent: freeze_card, has: ["1122"]}
    - {type: "Yes, freeze it"}
    - {type: Freeze my debit card, expects: null, has: [already frozen]}
    - {type: Unfreeze my card, intent: unfreeze_card, has: ["1122"]}
    - {type: yes, has: [active again]}

- name: Which card is asked, and its last digits answer
  steps:
    - {type: Lock my card, expects: card}
    - {type: "9876", has: [credit card]}
    - {type: yes}
  bank: {cards: {credit: frozen}}

- name: Freezing the account offers its cards
  steps:
    - {type: Freeze my account, has: ["1122", "9876"], expects: confirmation}
    - {type: yes}
  bank: {cards: {debit: frozen, credit: frozen}}

- name: A lost card is frozen first, then replaced
  steps:
    - {type: I lost my debit card, intent: replace_card, has: [freeze], emotion: concerned}
    - {type: yes, intent: replace_card, expects: confirmation, has: [frozen, 7 Willow Lane]}
    - {type: yes, has: [arrive by, reference]}
  bank: {cards: {debit: replaced}}

- name: The freeze alone
  steps:
    - {type: My credit card was stolen}
    - {type: yes}
    - {type: no, expects: null}
  bank: {cards: {credit: frozen}}

- name: A damaged card needs no freeze
  steps:
    - {type: I need a replacement debit card, expects: reason}
    - {type: It's cracked, lacks: [freeze], expects: confirmation}
    - {type: yes}
  bank: {cards: {debit: replaced}}

- name: A stolen card in the middle of a transfer
  steps:
    - {type: Make a transfer, expects: recipient}
    - {type: My credit card was stolen, intent: replace_card, has: [freeze]}
    - {type: Never mind, expects: null}

- name: A yes to another verb is not consent
  steps:
    - {type: Send 50 to Maria}
    - {type: "Yes, freeze it", lacks: [sent]}

- name: An address in one breath
  steps:
    - {type: "Change my address to 9 High St, Austin, TX 78701", intent: change_address, expects: confirmation}
    - {type: yes}
  bank: {address: "9 High St, Austin, TX 78701"}

- name: An address given when asked
  steps:
    - {type: I've moved, expects: address}
    - {type: "9 High St, Austin, TX 78701", expects: confirmation}

- name: An address in pieces, with a wrong postal code and a correction
  steps:
    - {type: I need to update my address, expects: address}
    - {type: 14 Oak Street, has: [city]}
    - {type: Columbus, has: [state]}
    - {type: Ohio, has: [postal code]}
    - {type: "432", has: [five digits]}
    - {type: "43215", expects: confirmation}
    - {type: "No, it's 41 Oak Street", has: ["41 Oak Street, Columbus"]}
    - {type: yes}
  bank: {address: "41 Oak Street, Columbus, OH 43215"}

- name: A charge that isn't the customer's is disputed, and a freeze offered
  steps:
    - {type: I don't recognize a charge on my account, intent: dispute, expects: charge, card: [Olive Bistro]}
    - {type: The Gadget Barn one, has: ["$249.00"], expects: confirmation}
    - {type: yes, has: [reference is D-, freeze]}
    - {type: yes, intent: freeze_card, expects: card}
  bank: {disputes: [fraud]}

- name: A duplicate charge is disputed once
  steps:
    - {type: Dispute the duplicate charge at Olive Bistro, has: ["$48.60", twice]}
    - {type: yes}
    - {type: Dispute the duplicate charge at Olive Bistro, expects: null, has: [already disputed]}
  bank: {disputes: [duplicate]}

- name: A charge is found by its amount, and the reason asked
  steps:
    - {type: I want to dispute a charge, expects: charge}
    - {type: "51.25", expects: reason, has: [Hilltop Fuel]}
    - {type: The amount is wrong, expects: confirmation}
    - {type: yes}
  bank: {disputes: [wrong_amount]}

- name: Fraud is reported without a charge
  steps:
    - {type: I want to report fraud, expects: charge}
    - {type: None of these, has: [suspected fraud]}
    - {type: yes, has: [reference]}
  bank: {disputes: [fraud]}

- name: Asking what a freeze does starts none, and asking how does
  steps:
    - {type: "What happens when I freeze my card?", intent: question, expects: null}
    - {type: "How do I freeze my card?", intent: freeze_card, expects: card}
    - {type: debit, expects: confirmation}
    - {type: yes, has: [is frozen]}
    - {type: unfreeze it, expects: confirmation, has: [unfreeze your debit card]}
  bank: {cards: {debit: frozen}}
