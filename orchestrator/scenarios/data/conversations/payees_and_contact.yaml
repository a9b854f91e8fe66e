- name: A payee is added behind the code, and can then be paid
  verified: false
  steps:
    - {type: add Lakeside Plumbing as a payee, intent: payees, expects: payee_account}
    - {type: "88204417", expects: one_time_code}
    - {type: "{one_time_code}", expects: confirmation, has: [Lakeside Plumbing, "88204417"]}
    - {type: yes}
    - {type: pay Lakeside 40, has: [Lakeside Plumbing]}
  bank: {payees: [Chris Nguyen, Chris Taylor, Elm Rentals, Lakeside Plumbing, Maria Lopez, Metro Power]}

- name: A payee's name and numbers, in pieces
  steps:
    - {type: I need to add a new payee, expects: payee}
    - {type: dana whitfield, expects: payee_account}
    - {type: routing 990001232 account 5566778899, has: [Dana Whitfield, account number 5566778899, routing number 990001232]}
    - {type: no}

- name: A stranger is added in the middle of a transfer
  steps:
    - {type: send 30 to Omar Haddad, has: [ask me to add a payee]}
    - {type: add Omar Haddad as a payee, expects: payee_account}
    - {type: "40017722", expects: confirmation}
    - {type: yes, expects: confirmation, has: [$30.00 from your checking to Omar Haddad]}
  bank: {payees: [Chris Nguyen, Chris Taylor, Elm Rentals, Maria Lopez, Metro Power, Omar Haddad]}

- name: A payee is removed, unless a payment to them is scheduled
  steps:
    - {type: delete Elm Rentals from my payees, has: [is scheduled, cancel that payment]}
    - {type: remove Chris from my payees, expects: payee}
    - {type: Chris Taylor, has: [remove Chris Taylor]}
    - {type: yes}
  bank: {payees: [Chris Nguyen, Elm Rentals, Maria Lopez, Metro Power]}

- name: The code for a new phone number goes to the old one
  verified: false
  steps:
    - {type: I have a new phone number, intent: change_contact, expects: phone}
    - {type: "937 555 0188", expects: one_time_code, has: [ending 0123]}
    - {type: "{one_time_code}", expects: confirmation, has: [(937) 555-0188]}
    - {type: yes}
  bank: {phone: "+19375550188"}

- name: An e-mail address is changed, and corrected first
  steps:
    - {type: change my email to robin@post.example.com, has: [robin@post.example.com]}
    - {say: "no, it's robin two at post.example.com", has: [robin2@post.example.com]}
    - {type: yes}
  bank: {email: robin2@post.example.com}

- name: Which contact detail is asked
  steps:
    - {type: I need to update my contact info, expects: contact_kind}
    - {type: Phone number, expects: phone}
    - {type: "937-555-0123", has: [already]}

- name: A sum, or two numbers, is no payee's account number
  steps:
    - {type: "add Oak Rentals as a payee, I pay them $1,200 a month", expects: payee_account}
    - {type: "123456789 and 990001232", expects: payee_account, has: [by itself]}
    - {type: GB29 NWBK6016 1331, has: [GB29NWBK60161331]}

- name: Of an old and a new number, neither is guessed
  steps:
    - {type: "my old number was 937-555-0123, the new one is 937-555-0199", expects: phone}
    - {type: (937) 555-0199, expects: confirmation, has: [0199]}
