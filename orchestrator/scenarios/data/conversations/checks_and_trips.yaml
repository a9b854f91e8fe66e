- name: A check is stopped, with its fee said first
  steps:
    - {type: I need to stop payment on a check, intent: stop_payment, expects: check_number}
    - {type: "1042", has: [check 1042, fee of $25.00]}
    - {type: yes, has: [stopped until]}
    - {type: "stop check 1042 for $300", has: [no need]}
  bank: {stopped: ["1042"], balances: {checking: 1975}}

- name: A check that has been paid can't be stopped
  customer:
    accounts:
      - account_type: checking
        balance: "500.00"
        transactions:
          - {transaction_date: "2026-06-11T14:00:00Z", description: Check, amount: "-120.00", check_number: "207"}
  steps:
    - {type: cancel check number 207, expects: null, has: ["$120.00", June 11, can't stop it]}

- name: A travel notice in one sentence, and its removal
  steps:
    - type: I'll be in Peru and Chile from July 3 to 17
      intent: travel_notice
      has: ["Peru and Chile, from July 3 to July 17"]
    - {type: yes}
    - {type: cancel my travel notice, has: [remove your travel notice for Peru and Chile]}
    - {type: yes}

- name: A travel notice in pieces
  steps:
    - {type: I want to add a travel notice, expects: destination}
    - {type: portugal, expects: date}
    - {type: August 3, has: [When are you back]}
    - {type: two weeks, has: ["Portugal, from August 3 to August 17"]}
    - {type: and Spain too, has: [Portugal and Spain]}
    - {type: yes}
    - {type: extend my travel notice until August 24, has: [from August 3 to August 24]}
    - {type: yes}
  bank: {trips: [Portugal and Spain 2026-08-03 2026-08-24]}

- name: A vague trip is read back with its days
  steps:
    - {type: "going to Canada next week, don't block my card", has: [from June 22 to June 28]}

- name: Two checks' numbers are never one
  steps:
    - {type: "stop payment on checks 101, 102", expects: check_number, has: [101 or 102]}

- name: A notice gains a place and some days, and a refusal leaves it be
  steps:
    - {type: "I'm going to Italy, I leave July 3 and return July 10", has: [from July 3 to July 10]}
    - {type: yes}
    - {type: add Belgium to the travel notice I already have, has: [Italy and Belgium]}
    - {type: yes}
    - {type: extend my trip by three more days, has: [from July 3 to July 13]}
    - {type: no}
    - {type: don't remove my travel notice, expects: null, has: [Italy and Belgium]}
  bank: {trips: [Italy and Belgium 2026-07-03 2026-07-10]}
