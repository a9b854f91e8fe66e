# The demo tenant's `service_requests`. The model knows these names, so they need no examples.
open_account:
  goal: open an account
  mood: light
  sign_in: false
  fields:
    - name: kind
      question: Checking, savings, money market, a certificate, or something else?
      type: choice
      options:
        Checking: [chequing, share draft, current]
        Savings: [saving]
        Money market: []
        Certificate: [CD]
        Something else: [IRA, retirement, business, brokerage, investment, other]
  next_step: A banker will be in touch within two business days.

close_account:
  goal: close an account
  one_time_code: true
  fields:
    - {name: account, question: "Which account?", type: account}
  terms: It stays open until a banker has confirmed it with you, and agreed where any money goes.
  next_step: A banker will be in touch within two business days.

apply:
  goal: apply for a loan or credit card
  mood: light
  sign_in: false
  fields:
    - name: product
      question: Is it for a credit card, or an auto, home or personal loan?
      type: choice
      options:
        Credit card: [card, visa, mastercard]
        Auto loan: [auto, car, truck, vehicle, motorcycle]
        Home loan: [home, house, mortgage, heloc]
        Personal loan: [personal, consolidation]
        Another loan: [student, business, boat, other, something else]
  terms: This isn't an application yet, and it doesn't affect your credit score.
  next_step: A lender will be in touch within one business day.

appointment:
  goal: book an appointment
  mood: light
  sign_in: false
  fields:
    - {name: day, question: "Which day would suit you?", type: date}
    - {name: time, question: "At about what time?", type: time}
  next_step: It isn't booked until the branch confirms it, which takes up to one business day.

order_checks:
  goal: order checks
  mood: light
  fields:
    - {name: account, question: "For which account?", type: account, options: [checking]}
    - {name: boxes, question: "How many boxes?", type: number, most: 4}
  terms: Checks go to the address on file, and the fee schedule has their price.

fee_refund:
  goal: have a fee refunded
  fields:
    - {name: fee_and_reason, question: "Which fee is it, and what happened?"}
  next_step: Our staff will decide within three business days.

complaint:
  goal: make a complaint
  sign_in: false
  fields:
    - {name: what_happened, question: "I'm sorry that we've let you down. What happened?"}
  next_step: You'll have an answer within five business days.

bereavement:
  goal: report a death
  sign_in: false
  fields:
    - {name: person_who_died, question: "What was their name?"}
  next_step: Someone who helps families with this will be in touch within one business day.

sign_in_help:
  goal: get help with signing in
  sign_in: false
  terms: Never tell anyone your password or code, not even me or our staff.
  next_step: Our staff will be in touch within one business day, and will check that it's you.

change_pin:
  goal: change a card's PIN
  goes_to: person
  terms: Don't say or type your PIN here.

statement_delivery:
  goal: change how statements are sent
  mood: light
  fields:
    - name: delivery
      question: From now on, would you like them online or on paper?
      type: choice
      options:
        Online: [paperless, electronic, electronically, digital, email, emailed, e-statements]
        Paper: [mail, mailed, post, printed]

wire:
  goal: send a wire
  one_time_code: true
  fields:
    - {name: amount, question: "How much is it for?", type: amount}
    - {name: from_account, question: "From which account?", type: account, options: [checking, savings]}
    - {name: recipient, question: "Who is it for, and in which country?"}
  terms: No money moves until a banker has called you for the receiving bank's details.
  next_step: A banker will call the number on file within one business day.
