- name: A lost card gets no smile, from the sign-in to the thanks
  signed_in: false
  steps:
    - {type: Hello, emotion: warm}
    - {type: "I've lost my debit card, please freeze it", expects: sign_in, emotion: concerned}
    - {type: "{account} {code}", expects: confirmation, emotion: concerned}
    - {press: confirm, has: [Done], emotion: concerned}
    - {type: thank you, emotion: concerned}
    - {type: "what's my savings balance?", emotion: neutral}
    - {type: "and my checking balance?", emotion: warm}
  bank: {cards: {debit: frozen}}

- name: A card that turns up is good news
  steps:
    - {type: I lost my debit card, emotion: concerned}
    - {type: "wait, I found my card", has: [Good news], emotion: happy}

- name: After a death she is concerned, and never smiles again in that conversation
  steps:
    - {type: My husband died last week, emotion: concerned}
    - {type: yes, intent: human, emotion: concerned}
    - {type: Send 50 to Maria, expects: confirmation}
    - {press: confirm, has: [Done], emotion: neutral}
    - {type: "what's my savings balance?", has: [By the way], emotion: concerned}
    - {type: "and my checking balance?", emotion: neutral}
  bank: {balances: {checking: 1950}}

- name: A complaint is serious up to the sign-out, and the next customer gets a smile
  steps:
    - {type: I want to make a complaint, intent: human, emotion: concerned}
    - {type: sign me out, signed_in: false, emotion: concerned}
    - {type: Hello, emotion: warm}

- name: A scam warning is followed by no smile
  steps:
    - {type: The bank called and told me to move all my money to a safe account, has: [scam], emotion: concerned}
    - {type: thank you, emotion: concerned}
    - {type: "what's my savings balance?", emotion: neutral}
    - {type: "and my checking balance?", emotion: neutral}

- name: Money trouble and a declined card are serious
  steps:
    - {type: "why was my card declined?", intent: card_declined}
    - {type: thanks, emotion: concerned}
    - {type: I lost my job and can't pay my bills, emotion: concerned}
    - {type: goodbye, emotion: concerned}

- name: A service request gets a smile only if the tenant's file allows it
  tenant:
    service_requests:
      order_checks: {goal: order checks, mood: light}
      close_account: {goal: close an account}
      fee_refund: {goal: have a fee refunded, mood: serious}
  steps:
    - {type: I'd like to order checks, expects: confirmation}
    - {type: yes, emotion: warm}
    - {type: I want to close my account, expects: confirmation}
    - {type: yes, emotion: neutral}
    - {type: please refund my overdraft fee, expects: confirmation, emotion: concerned}
    - {type: yes, emotion: concerned}
  requests: [order_checks open, close_account open, fee_refund open]

- name: A question about a death gets no smile either
  steps:
    - {type: "What happens to the account when the holder dies?"}
    - {type: "thanks, bye", emotion: neutral}
