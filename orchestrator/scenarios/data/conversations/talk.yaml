- name: The first greeting says that the banker is an AI
  signed_in: false
  steps:
    - {type: Hello, intent: greeting, has: [an AI, stored], emotion: warm}
    - {type: "What can you do?", intent: help, card: [Dispute a charge]}
    - {type: Thanks!, intent: thanks}
    - {type: Goodbye, intent: goodbye}

- name: Questions need no sign-in
  signed_in: false
  steps:
    - {type: "What is the overdraft fee?", intent: question, expects: null, has: ["$30"], cites: fees.md}

- name: A follow-up keeps its subject
  signed_in: false
  steps:
    - {type: "When are your branches open?", cites: fees.md}
    - {type: "And on Saturdays?", intent: question, has: [noon]}

- name: What the documents don't cover gets an honest answer and a person
  signed_in: false
  steps:
    - {type: "What is your mortgage interest rate?", intent: question, has: [don't know, person]}
    - {type: yes, intent: human, card: [800-555-0100]}

- name: What isn't banking is declined
  steps:
    - {type: "How do I bake sourdough bread?", intent: off_topic, has: [banking], lacks: [person]}

- name: Two misses in a row offer a person
  steps:
    - {type: blorp, lacks: [person]}
    - {type: zxqv frob, has: [person]}
    - {type: No thanks, lacks: [800-555]}

- name: A person, at any point
  steps:
    - {type: Send 50 to Maria, expects: confirmation}
    - {type: I want to talk to a real person, intent: human, expects: null, has: [800-555-0100]}
    - {type: yes}

- name: A person, while a code is due
  signed_in: false
  steps:
    - {type: "What's my balance?"}
    - {type: "{account}"}
    - {type: Get me a human, intent: human, expects: null}

- name: Repeating keeps the confirmation open
  steps:
    - {type: "What's my balance?"}
    - {type: "Say that again?", intent: repeat, has: ["$2,000.00"]}
    - {type: Send 5 to Maria}
    - {type: "Can you repeat that?", expects: confirmation, has: ["$5.00"]}
    - {type: yes}
  bank: {balances: {checking: 1995}}

- name: A number in an aside isn't the amount
  steps:
    - {type: Send money to Maria, expects: amount}
    - {type: Set a timer for 5 minutes for the pasta, intent: off_topic, expects: amount}

- name: Needing nothing more belongs to no task
  steps:
    - {say: "No, that's it. Thank you.", intent: thanks}
