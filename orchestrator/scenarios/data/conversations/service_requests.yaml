- name: A request is passed on, asked about and withdrawn
  tenant: &tenant
    service_requests:
      order_checks:
        goal: order checks
        fields:
          - {name: account, question: "For which account?", type: account}
          - {name: boxes, question: "How many boxes?", type: number, most: 4}
          - {name: express, question: "Do you need them in a hurry?", type: yes_no}
      complaint:
        goal: make a complaint
        sign_in: false
        fields: [{name: what_happened, question: "What happened?"}]
        next_step: You'll hear from us within a week.
      bereavement:
        goal: report a death
        sign_in: false
      close_account: {goal: close an account, one_time_code: true}
      change_pin: {goal: change a PIN, goes_to: person}
      apply: {goal: apply for a loan, goes_to: "https://bank.example/apply"}
  steps:
    - {type: I need two boxes of checks for my checking account, intent: order_checks, expects: express}
    - {type: no, expects: confirmation, has: [Checking ending 3401, "Boxes: 2", "Express: No"]}
    - {type: make it three boxes, has: ["Boxes: 3"]}
    - {type: yes, has: [passed on, reference is R-], lacks: [Done]}
    - {type: "did it go through?", has: [still waiting for our staff]}
    - {type: cancel my check order, expects: confirmation, has: [withdraw]}
    - {type: yes, has: [withdrawn]}
  requests: [order_checks withdrawn]

- name: A visitor's complaint may be about anything, and their phone number is no sign-in
  tenant: *tenant
  signed_in: false
  steps:
    - {type: I want to file a complaint, intent: complaint, expects: what_happened}
    - type: You charged me twice for a cashier's check and the teller told me to send 20 more
      expects: your_name
    - {type: Ada Quill, expects: reach_you_at}
    - {type: "9375550177", expects: confirmation, has: [charged me twice, Ada Quill, (937) 555-0177]}
    - {type: the name is wrong, expects: your_name}
    - {type: Ada Quinn, has: [Ada Quinn]}
    - {type: yes, signed_in: false, has: [within a week]}
    - {type: what's the status of my request, has: [make a complaint]}
  requests: [complaint open]

- name: A side question in the middle of a request, and never mind
  tenant: *tenant
  steps:
    - {type: I have a complaint, expects: what_happened}
    - {type: "what's my savings balance?", expects: what_happened, has: ["$9,000.00"]}
    - {type: never mind, expects: null}

- name: A death gets a kind word first
  tenant: *tenant
  steps:
    - type: My mother passed away and she had an account with you
      intent: bereavement
      emotion: concerned
      has: [sorry for your loss]

- name: A request may need the code, a person or a link
  tenant: *tenant
  verified: false
  steps:
    - {type: I want to change my PIN, intent: change_pin, has: [talk to a person]}
    - {type: I'd like to apply for a loan, intent: apply, card: ["https://bank.example/apply"]}
    - {type: close my account, expects: one_time_code}

- name: Asking about a request starts none
  tenant: *tenant
  steps:
    - {type: how much does it cost to order checks, intent: question, expects: null}
    - {type: have my checks shipped yet, has: [no such request]}
    - {type: any news on R-4820193, has: [no request with that reference]}

- name: A request that the model has never heard of is learned from its examples
  tenant:
    service_requests:
      coin_order:
        goal: order rolls of coins
        examples:
          - I need some rolls of quarters for my shop
          - can I order coins for the register
          - order rolled change
          - we're out of dimes and nickels, can you have some ready
        fields:
          - {name: coin, question: "Which coin?", type: choice, options: [quarters, dimes, nickels]}
          - {name: day, question: "For which day?", type: date}
  steps:
    - {type: could I get a few rolls of dimes on Friday, intent: coin_order, has: [dimes, "June 19, 2026"]}
    - {press: confirm, has: [passed on]}
  requests: [coin_order open]

- name: A choice is not taken from what is refused, or from another answer
  signed_in: false
  tenant:
    service_requests:
      statement_delivery:
        goal: change how statements are sent
        sign_in: false
        fields: [{name: delivery, question: "Online or on paper?", type: choice, options: [online, paper]}]
  steps:
    - {type: I don't want paper statements anymore, expects: delivery}
    - {type: not paper but online, expects: your_name}
    - {type: Jo Quill}
    - {type: jo@paper.example.com, has: ["Delivery: online"]}

- name: A stolen card interrupts a request
  tenant: *tenant
  steps:
    - {type: I have a complaint, expects: what_happened}
    - type: "Wait, my debit card was just stolen, please freeze it right now before they use it"
      has: [freeze your debit card]

- name: An account field takes only its types, and an urgent task that isn't offered gets the phone number
  tenant:
    tasks: [balance]
    service_requests:
      order_checks:
        goal: order checks
        fields: [{name: account, question: "For which account?", type: account, options: [checking]}]
  steps:
    - {type: order checks for my credit card, expects: account, has: [can be for Checking]}
    - {type: checking, expects: confirmation}
    - {type: no}
    - {type: R-4820193, intent: request_status}
    - {type: freeze my debit card, has: [can't freeze a card here, 800-555-0100]}

- name: A time is found in the first sentence, and a remark is passed on
  tenant:
    service_requests:
      appointment:
        goal: book an appointment
        fields:
          - {name: day, question: "Which day?", type: date}
          - {name: time, question: "At what time?", type: time}
  steps:
    - {type: "Good morning, I'd like an appointment on Monday at 2:30 pm", has: ["June 22, 2026", "Time: 2:30 pm."]}
    - {type: the branch by the river would be best, expects: confirmation, has: [in your words]}
    - {type: "yes, put the request in"}
  requests: [appointment open]

- name: A first message fills what it can, and a wrong field is asked for again
  tenant:
    service_requests:
      order_checks: {goal: order checks}
      fee_refund: {goal: ask for a fee back, fields: [{name: fee, question: "Which fee is it?"}]}
      appointment:
        goal: book an appointment
        fields:
          - {name: day, question: "Which day?", type: date}
          - {name: time, question: "What time?", type: time}
  steps:
    - {type: "Can you refund my late fee?", expects: confirmation, has: [my late fee]}
    - {type: never mind}
    - {type: "Book an appointment for Monday at 10:30 am", expects: confirmation, has: [June 22, "10:30 am"]}
    - {type: The day is wrong, expects: day}
    - {type: Tuesday, expects: confirmation, has: [June 23, "10:30 am"]}
    - {type: never mind}
    - {type: I need to order checks, expects: confirmation}
    - {type: yes}
    - {type: "have my checks been ordered?", intent: request_status, has: [still waiting]}
  requests: [order_checks open]
