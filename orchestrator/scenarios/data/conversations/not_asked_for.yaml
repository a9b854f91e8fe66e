# Words that name an action without asking for it, and troubles that need a person.

- name: A theft is reported, and nobody is asked who should get the money
  steps:
    - {type: "Help, somebody stole $250", intent: dispute, expects: confirmation, has: [so sorry, report suspected fraud]}
    - {type: yes, has: [reference, freeze your card]}
  bank: {disputes: [fraud]}

- name: A theft gets a kind word before the sign-in
  signed_in: false
  steps:
    - {type: someone has emptied my account and I'm shaking, intent: dispute, expects: sign_in, has: [so sorry]}

- name: A refusal, a what-if and a report start nothing
  steps:
    - {type: don't transfer 50 to savings, expects: null, has: [I won't]}
    - {type: what would it cost to send 50 to Maria, intent: question, expects: null}
    - {type: my brother zelled me 60 did it come, intent: transactions, expects: null}
    - {type: withdraw my dispute, expects: null, has: [person]}
    - {type: where is my new card, expects: null, has: [can't see a new card, person]}

- name: What the banker doesn't do isn't taken for a freeze
  steps:
    - {type: Need to close out my checking account today, expects: null, has: [can't close an account, person]}
    - {type: the hotel put a hold on my card can you release it, expects: null, has: [can't do that, person]}

- name: A wallet that turns up has its cards turned back on
  steps:
    - {type: lost wallet, expects: confirmation, has: [sorry, freeze]}
    - {type: yes}
    - {type: "oh wait found it in the car, turn them back on", has: [I'll unfreeze], lacks: [cancel your]}
    - {type: yes, has: [active again]}

- name: Phishing, a death and money trouble
  steps:
    - {type: I clicked the link and put in my login, intent: dispute, has: [sorry, change it now, person]}
    - {type: My husband passed away last week and I don't know what to do about his accounts, has: [sorry for your loss, person]}
    - {type: I lost my job and can't pay my bills this month, expects: null, has: [really hard, person]}
    - {type: yes, intent: human, has: [800-555-0100]}

- name: Another language is offered a person in that language
  signed_in: false
  steps:
    - {type: quiero hablar con una persona, has: ["¿Quiere hablar con una persona?"]}
    - {type: Sí, intent: human, has: [800-555-0100]}
    - {type: 我想查一下我的账户余额, has: [人工客服]}
    - {type: "yes", has: [800-555-0100]}
    - {type: Я потерял свою карту, has: [с сотрудником]}

- name: A second miss has other words, and a person
  steps:
    - {type: qwrt zxcv, has: [Sorry], lacks: [person]}
    - {type: qwrt zxcv, has: [still not following, person]}
