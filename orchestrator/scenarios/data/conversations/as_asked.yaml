- name: The voice changes until it can't, and a read-back waits meanwhile
  steps:
    - {say: Send 5 dollars to Maria}
    - {say: "Yes, but louder", expects: confirmation, has: [my voice up, "$5.00"]}
    - {say: "Speak up, please", expects: confirmation, has: [my voice up]}
    - {say: "I still can't hear you", expects: confirmation, has: [as loud as I go], lacks: [my voice up]}
    - {say: "Stop cutting me off", expects: confirmation, has: [wait longer]}
    - {say: "Let me finish", expects: confirmation, has: [already wait]}
    - {say: "no"}

- name: A typed chat has no voice to change
  steps:
    - {type: Send money to Maria}
    - {type: talk slower, expects: amount, has: [only writing], lacks: [more slowly]}

- name: Another voice and a request in one breath
  steps:
    - {say: "What's in savings?"}
    - {say: "Slow down, please. What's my checking balance?", intent: balance, has: [more slowly, "$2,000.00"], lacks: [savings balance]}

- name: Spelling a payee at the read-back is no consent
  steps:
    - {say: Send 5 dollars to Maria}
    - {say: "Yes, can you spell the name?", expects: confirmation, has: ["M‐A‐R‐I‐A, L‐O‐P‐E‐Z"]}
    - {say: "How do you spell Lopez?", expects: confirmation, has: [L‐O‐P‐E‐Z]}
    - {say: "Say that again", expects: confirmation, lacks: [L‐O‐P‐E‐Z]}
    - {say: "yes"}
  bank: {balances: {checking: 1995}}

- name: An account number digit by digit stays out of the transcript
  steps:
    - {say: "What's my checking account number?"}
    - {say: "One digit at a time, please", intent: repeat, has: [3‐4‐0‐1]}
    - {say: "Read me my account number digit by digit", intent: account_details, has: [3‐4‐0‐1]}

- name: A merchant, an address and an e-mail are spelled
  steps:
    - {say: "What was my last transaction?"}
    - {say: "How do you spell that?", intent: repeat, has: ["F‐R‐E‐S‐H, F‐I‐E‐L‐D‐S"]}
    - {say: "What's my address?"}
    - {say: "Spell that", has: [W‐I‐L‐L‐O‐W, D‐A‐Y‐T‐O‐N]}
    - {say: "Digit by digit", has: [4‐5‐4‐0‐2], lacks: [D‐A‐Y‐T‐O‐N]}
    - {say: "Spell my email address", intent: profile, has: [r‐o‐b‐i‐n@]}
    - {say: "How do you spell giraffe?", intent: off_topic}

- name: A reason for a request is no second request
  steps:
    - {type: "Stop Hilltop Fuel from taking any more money, I cancelled my plan", intent: scheduled_payments, expects: null, lacks: [dispute]}
