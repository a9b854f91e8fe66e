- name: A code that is sent again isn't the amount
  signed_in: false
  steps:
    - {type: Send money to Maria}
    - {type: "{account}"}
    - {type: "{code}", expects: amount}
    - {type: "{code}", intent: transfer, expects: amount, has: [online code], lacks: ["7,315", "7315"]}
    - {say: "It's seven three one five", expects: amount, has: [online code]}
    - {type: "it's {code}", expects: amount, has: [online code]}
    - {type: "{account} {code}", expects: amount, has: [online code]}
    - {type: "1275", expects: confirmation, has: ["$1,275.00"]}
    - {type: "{code}", expects: confirmation, has: [online code, "$1,275.00"]}
    - {type: "73.15", expects: confirmation, has: ["$73.15"]}
    - {type: "$7315 from savings", expects: confirmation, has: ["$7,315.00"]}

- name: A code can't be found by trying amounts
  steps:
    - {type: "{code}", intent: sign_in, has: [already signed in]}
    - {type: Send money to Maria from savings, expects: amount}
    - {type: "1001", expects: confirmation}
    - {type: "1002 and 1003 and 1004 and 1005 and 1006 and 1007 and 1008 and 1009 and 1010 and 1011"}
    - {type: "1012 and 1013 and 1014 and 1015 and 1016 and 1017 and 1018 and 1019 and 1020"}
    - {type: "1021", has: [online code]}
    - {type: "{code}", has: [online code]}
    - {type: "$1021", expects: confirmation, has: ["$1,021.00"]}
    - {type: cancel}

- name: Other secrets aren't amounts either
  steps:
    - {type: Send money to Maria, expects: amount}
    - {type: "0482", expects: amount, has: [keep it private], lacks: ["482"]}
    - {type: "{account}", expects: amount, has: [keep it private]}
    - {type: "my PIN is 1482", expects: amount, lacks: ["482"]}
    - {say: one four eight two, expects: amount, lacks: ["482"]}
    - {type: "cvv 482", expects: amount, lacks: ["482"]}
    - {type: "0.50", lacks: [keep it private]}
    - {type: "482", expects: confirmation, has: ["$482.00"]}

- name: A forgotten code turns up
  signed_in: false
  steps:
    - {type: "How much is in my savings?"}
    - {type: "{account}"}
    - {type: I forgot my code, has: [person]}
    - {type: never mind I have it, intent: balance, expects: sign_in, has: [online code]}
    - {type: "I can't find it", has: [person]}
    - {type: hold on}
    - {type: "Oh wait, found it, {code}", has: ["$9,000.00"]}

- name: Coming back to the question
  signed_in: false
  steps:
    - {type: Send money to Maria}
    - {type: one second, has: [No rush]}
    - {type: "ok, got it", expects: sign_in, has: [account number], lacks: [sorry]}
    - {type: "{account}"}
    - {type: "{code}", expects: amount}
    - {say: "Are you still there?", expects: amount, has: [I'm here, How much]}
    - {type: "never mind, I'll do it myself", expects: null, has: [cancelled]}
    - {type: Send 5 to Maria}
    - {type: never mind I already paid her, expects: null, has: [cancelled]}

- name: A card turns up before it is replaced
  steps:
    - {type: I lost my debit card, expects: confirmation}
    - {type: got it, expects: confirmation}
    - {type: never mind I found it, expects: null, has: [left your card]}
    - {type: I lost my debit card}
    - {type: yes, expects: confirmation}
    - {type: "oh wait, I found it", expects: null, has: [won't replace, unfreeze]}
  bank: {cards: {debit: frozen}}

- name: Asking for another voice keeps the question open
  steps:
    - {say: "What's my balance?"}
    - {say: "Slower, please", intent: repeat, has: [more slowly, "$2,000.00"]}
    - {say: Send 5 dollars to Maria}
    - {say: "You're talking too fast", expects: confirmation, has: [as slowly as I can, "$5.00"]}
    - {say: "I can't hear you", expects: confirmation, has: [my voice up], lacks: [slowly]}
    - {say: yes}
  bank: {balances: {checking: 1995}}
