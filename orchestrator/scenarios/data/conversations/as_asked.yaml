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

- name: A reason for a request is no second request
  steps:
    - {type: "Stop Hilltop Fuel from taking any more money, I cancelled my plan", intent: scheduled_payments, expects: null, lacks: [dispute]}
