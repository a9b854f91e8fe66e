- name: Signs in by conversation, then answers what was first asked
  signed_in: false
  steps:
    - {type: "What's my balance?", intent: balance, expects: sign_in, has: [account number], signed_in: false}
    - {type: "{account}", intent: balance, expects: sign_in, has: [code]}
    - {type: "{code}", intent: balance, expects: null, has: ["$2,000.00"], signed_in: true}

- name: A spoken code of the wrong length costs no attempt, and the second miss offers the form
  signed_in: false
  steps:
    - {say: I'd like to sign in, intent: sign_in, expects: sign_in}
    - {say: "{account}"}
    - {say: seven three one, has: [3 digits, 4 or 6], lacks: [form]}
    - {say: seven three one five five, has: [form]}
    - {say: seven three}
    - {say: seven three}
    - {say: seven three}
    - {say: seven three}
    - {say: seven three one five, signed_in: true}

- name: A wrong code can be tried again
  signed_in: false
  steps:
    - {type: Show my transactions, expects: sign_in}
    - {type: "{account}"}
    - {type: "0000", has: [don't match], expects: sign_in, signed_in: false}
    - {type: "{code}", intent: transactions, has: [Fresh Fields]}

- name: Five wrong codes lock the account
  signed_in: false
  steps:
    - {type: Sign me in}
    - {type: "{account}"}
    - {type: "0001"}
    - {type: "0002"}
    - {type: "0003"}
    - {type: "0004"}
    - {type: "0005"}
    - {type: "account {account} code {code}", has: [locked], signed_in: false}

- name: The request, the account number and the code in one breath
  signed_in: false
  steps:
    - {type: "Check my balance, my account is {account} and the code is {code}", has: ["$2,000.00"]}

- name: The details of a transfer outlast the sign-in
  signed_in: false
  steps:
    - {type: Send 25 dollars to Maria, intent: transfer, expects: sign_in}
    - {type: "Actually, make it 1000", expects: sign_in}
    - {type: "{account}", intent: transfer}
    - {type: "{code}", expects: confirmation, has: ["$1,000.00", Maria Lopez]}
    - {type: yes}
  bank: {balances: {checking: 1000}}

- name: A question in the middle of signing in
  signed_in: false
  steps:
    - {type: "What's my balance?"}
    - {type: "{account}"}
    - {type: "What are your opening hours?", intent: question, has: [9 am, online code], expects: sign_in}
    - {type: "{code}", has: ["$2,000.00"]}

- name: A forgotten code leads to a person
  signed_in: false
  steps:
    - {type: "What's my balance?"}
    - {type: "{account}"}
    - {type: I forgot my code, has: [person], expects: null}
    - {type: yes please, intent: human, has: [800-555-0100]}

- name: Signing out ends the errand
  steps:
    - {type: Send 25 to Maria, expects: confirmation}
    - {type: Sign me out, intent: sign_out, signed_in: false, expects: null}
    - {type: yes, signed_in: false, lacks: [Maria]}
    - {type: "What's my balance?", expects: sign_in}

- name: A sign-in lapses after 15 idle minutes
  steps:
    - {wait: 840}
    - {type: "What's my balance?", has: ["$2,000.00"]}
    - {wait: 910}
    - {type: "And savings?", signed_in: false, has: [signed you out], lacks: ["$"]}

- name: A tenant can turn code sign-in off
  signed_in: false
  tenant: {sign_in: {by_code: false}}
  steps:
    - {type: "What's my balance?", expects: sign_in, has: [bank's site], lacks: [account number]}
    - {type: "account {account} code {code}", signed_in: false}

- name: A code is not enough for what needs a fresh sign-on
  tenant:
    sign_in:
      fresh_sign_on_for: [change_address]
      fresh_sign_on_above: 500
      single_sign_on: {issuer: bank, audience: banker, jwks_url: "https://bank.example/keys"}
  steps:
    - {type: I need to change my address, expects: single_sign_on}
    - {type: cancel}
    - {type: Send 600 to Maria, expects: single_sign_on}
    - {type: yes, expects: single_sign_on}
    - {type: Make it 500, expects: confirmation}
    - {type: yes}
  bank: {balances: {checking: 1500}}

- name: One one-time code serves a large payment and a new address
  verified: false
  steps:
    - {say: Send 1500 dollars to Maria, expects: one_time_code, has: [phone ending 0123]}
    - {say: "yes", expects: one_time_code}
    - {say: I never got it, expects: one_time_code, has: [just sent]}
    - {say: "it's {one_time_code}", intent: transfer, expects: confirmation, has: ["$1,500.00"]}
    - {say: "yes"}
    - {type: "Change my address to 12 Harbor Road, Tampa, FL 33602", expects: confirmation}
    - {press: confirm}
    - {type: "My debit card is damaged, send me a new one", expects: null, has: [30 days, person]}
  bank: {balances: {checking: 500}, address: "12 Harbor Road, Tampa, FL 33602"}

- name: A code that isn't heard at all counts as a miss too
  signed_in: false
  steps:
    - {say: What's my balance}
    - {say: "{account}"}
    - {say: Heaven tree, intent: balance, expects: sign_in, lacks: [form]}
    - {say: Lemon pie, intent: balance, has: [form]}

- name: A forgotten code that turns up carries the sign-in on
  signed_in: false
  steps:
    - {type: "What's my balance?"}
    - {type: "{account}"}
    - {type: I forgot my code, expects: null}
    - {type: "never mind, I have it", expects: sign_in, has: [online code]}
    - {type: "{code}", signed_in: true, has: ["$2,000.00"]}
