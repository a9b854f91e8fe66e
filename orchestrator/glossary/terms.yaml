# Model-written. `names` are matched without case, punctuation or a plural "s".
# Accounts
- names: [checking account, checking, chequing account, current account, share draft account]
  means: A checking account holds money for everyday spending. You can usually pay from it by debit card, check or transfer, and it usually earns little or no interest.
- names: [savings account, savings, saving account, share savings account]
  means: A savings account holds money that you are setting aside for later. It usually earns interest, and some banks limit how often you can take money out.
- names: [high-yield savings account, high-yield savings, HYSA, high-interest savings account, high-yield account]
  means: A high-yield savings account is a savings account that pays more interest than a typical savings account does. Its rate can usually change at any time.
- names: [money market account, money market, MMA, money market deposit account, money market savings]
  means: A money market account is a kind of savings account that may come with checks or a debit card and often needs a higher balance. It is different from a money market fund, which is an investment.
- names: [certificate of deposit, certificates of deposit, CD, share certificate, fixed deposit, term deposit, time deposit]
  means: A certificate of deposit, also called a CD or a fixed deposit, is savings that you agree to leave untouched for a set time, usually in return for a higher, fixed rate. Taking the money out early usually costs a penalty.
- names: [joint account, joint bank account, joint checking account, shared account]
  means: A joint account is an account that people own together. Each owner can usually put money in, see the activity and take money out without asking the others.
- names: [custodial account, UTMA account, UGMA account, UTMA, UGMA]
  means: A custodial account is an account that an adult manages for a child. The money belongs to the child, who takes control at an age that depends on state law.
- names: [beneficiary, beneficiaries, account beneficiary, designated beneficiary]
  means: A beneficiary is a person or organization named to receive the money in an account after the owner dies. On a wire transfer, the word means whoever is being paid.
- names: [power of attorney, POA]
  means: A power of attorney is a legal document that lets someone you choose act for you, for example by handling your banking. That authority ends when you die.
- names: [credit union]
  means: A credit union is a not-for-profit financial cooperative owned by its members. It offers accounts and loans much as a bank does, and you have to be eligible to join.
- names: [routing number, ABA number, ABA routing number, routing transit number, RTN, bank routing number]
  means: A routing number identifies a bank or credit union in the United States, so that payments reach the right place. It is usually printed at the bottom left of a check.
- names: [account number, bank account number]
  means: An account number identifies your particular account at a bank or credit union. It is different from the number on your debit card.

# Balances, deposits and statements
- names: [available balance, available funds]
  means: Available balance is the money in an account that can be used right now. It usually leaves out deposits on hold and money set aside for pending payments.
- names: [current balance, ledger balance, posted balance, present balance]
  means: Current balance is the total in an account, or owed on a card, after all the transactions that have finished processing. It usually doesn't reflect anything still pending.
- names: [minimum balance, minimum balance requirement, minimum daily balance]
  means: A minimum balance is the least you have to keep in an account to meet its terms, such as avoiding a fee or earning interest. Not every account requires it.
- names: [average daily balance]
  means: Average daily balance is your balance on each day of a statement period, added up and divided by the number of days. It is often used to work out interest or fees.
- names: [pending transaction, pending, pending charge, pending payment, pending purchase]
  means: A pending transaction has been started or approved but hasn't finished processing. Its amount can still change, or it can drop off before it becomes final.
- names: [posted transaction, posted, posted charge, posted payment]
  means: A posted transaction has finished processing and is now part of the account's record.
- names: [hold, deposit hold, check hold, funds hold]
  means: A hold means that some money in an account can't be used yet. It usually happens while a deposited check clears or a card purchase is being finalized.
- names: [authorization hold, preauthorization, pre authorization, preauth, temporary authorization]
  means: An authorization hold is money or credit set aside on your card before a merchant knows the final charge. It is common at gas stations, hotels and car rental counters.
- names: [direct deposit, payroll deposit]
  means: Direct deposit is money, such as pay or government benefits, sent electronically straight into your account instead of by paper check.
- names: [mobile deposit, mobile check deposit, remote deposit, remote deposit capture]
  means: Mobile deposit is a way to deposit a paper check by photographing its front and back in a banking app.
- names: [statement, bank statement, account statement]
  means: A statement is the official record of an account for a set period. It shows the starting and ending balances, the transactions, and any fees or interest.
- names: [billing cycle, statement cycle, statement period, billing period]
  means: A billing cycle, or statement period, is the stretch of time that a statement covers. Activity that posts after it closes goes on the next statement.
- names: [business day]
  means: A business day is usually any weekday that isn't a federal holiday. Banks use business days to count how long deposits and payments take.

# Interest
- names: [interest]
  means: Interest is the price of using someone else's money. You pay it when you borrow, and you can earn it when you keep money on deposit.
- names: [interest rate, rate of interest]
  means: An interest rate is the percentage of a balance that is charged for borrowing or paid for saving. It is usually stated as an annual rate.
- names: [compound interest, compounding, compounding interest, compounded interest]
  means: Compound interest is interest figured on both the original money and the interest already added to it. It makes savings, or unpaid debt, grow faster over time.
- names: [simple interest]
  means: Simple interest is figured only on the principal, meaning the money borrowed or deposited, and never on earlier interest.
- names: [accrued interest, interest accrual]
  means: Accrued interest is interest that has built up on a loan or deposit but hasn't been paid yet.
- names: [APR, annual percentage rate, A P R]
  means: APR, or annual percentage rate, is the annual cost of borrowing, shown as a percentage. On a loan it includes interest and certain fees, and on a credit card it is usually just the interest rate.
- names: [APY, annual percentage yield, A P Y]
  means: APY, or annual percentage yield, is what a deposit earns annually, shown as a percentage, with the effect of compounding included.
- names: [fixed rate, fixed interest rate, fixed APR]
  means: A fixed rate is an interest rate that stays the same for an agreed period instead of moving with the market.
- names: [variable rate, variable interest rate, variable APR, adjustable rate, floating rate]
  means: A variable rate is an interest rate that can go up or down over time. On loans and cards it usually follows a benchmark, such as the prime rate.
- names: [prime rate, prime lending rate]
  means: The prime rate is a benchmark that banks use to price many credit cards and loans. It usually moves when the Federal Reserve changes its target rate.
- names: [dividend]
  means: A dividend, at a credit union, is what your deposits earn, much like interest at a bank. In investing, it is a share of a company's profits paid to its stockholders.
- names: [maturity, maturity date]
  means: Maturity is the end of an agreed term. It is when a certificate of deposit can be cashed without a penalty, or when a loan's last payment is due.
- names: [inflation]
  means: Inflation is a general rise in prices over time, which means that the same money buys less than it used to.

# Fees
- names: [overdraft, overdrawn, overdrafting, over draft]
  means: An overdraft happens when your account doesn't have enough money for a payment but the bank pays it anyway. The balance goes negative, you owe the difference, and there may be a fee.
- names: [overdraft fee, overdraft charge, OD fee]
  means: An overdraft fee is what some banks charge for paying a transaction that your account didn't have enough money to cover.
- names: [overdraft protection, overdraft transfer]
  means: Overdraft protection usually links your checking account to savings or a line of credit, so that money moves over when a payment is more than your balance. Fees or interest may apply.
- names: [NSF, non-sufficient funds, nonsufficient funds, insufficient funds, NSF fee, N S F]
  means: NSF stands for non-sufficient funds. It means an account didn't have enough money for a payment, which usually goes back unpaid, and some banks charge a fee for that.
- names: [maintenance fee, monthly maintenance fee, monthly service fee, monthly fee, service charge]
  means: A maintenance fee is a regular charge for keeping an account open. Some accounts have none, and others waive it when certain conditions are met.
- names: [foreign transaction fee, international transaction fee, FX fee]
  means: A foreign transaction fee is what some cards charge for a purchase made in another currency or processed in another country. It can apply to online shopping too.
- names: [early withdrawal penalty, early withdrawal penalties, early withdrawal fee]
  means: An early withdrawal penalty is the cost of taking money out of a certificate of deposit before its term ends. It can also mean the extra tax on taking retirement money out early.

# Cards
- names: [debit card, check card]
  means: A debit card pays for purchases and cash withdrawals with money taken directly from your account, usually a checking account.
- names: [credit card]
  means: A credit card lets you borrow, up to a limit, to pay for things. You repay later, and you usually owe interest if you don't pay the statement balance in full.
- names: [secured credit card, secured card]
  means: A secured credit card is backed by a cash deposit, which the issuer can use if the bill goes unpaid. People often use it to build or rebuild credit.
- names: [statement balance]
  means: Statement balance is what you owed on a credit card when its last billing cycle closed. It doesn't include purchases or payments made since then.
- names: [minimum payment, minimum payment due, minimum amount due, minimum due]
  means: A minimum payment is the least you must pay by the due date to keep an account from being late. The rest of the balance usually collects interest.
- names: [grace period]
  means: A grace period is extra time before a cost applies. On a credit card, it is the time between the statement and the due date, when paying in full usually avoids interest on purchases.
- names: [credit limit, card limit, credit card limit]
  means: A credit limit is the most that a lender allows you to owe at any time on a credit card or line of credit.
- names: [available credit]
  means: Available credit is the part of your credit limit that you haven't used. It is usually the limit minus your balance and any pending charges.
- names: [cash advance, credit card cash advance]
  means: A cash advance is cash borrowed against a credit card. It usually comes with a fee and a higher rate than purchases, and interest usually starts right away.
- names: [balance transfer]
  means: A balance transfer moves existing debt onto a different credit card, often to get a lower rate for a while. There is usually a fee.
- names: [finance charge]
  means: A finance charge is the cost of borrowing, shown as money rather than as a percentage. It includes interest and certain fees.
- names: [cash back, cashback]
  means: Cash back is a card reward that returns part of what you spend. At a store checkout, it means getting cash from your account along with a debit card purchase.
- names: [authorized user]
  means: An authorized user is someone allowed to use another person's credit card account. The account's owner remains responsible for the bill.
- names: [CVV, CVC, card security code, card verification value, CVV code, C V V]
  means: A CVV, or card verification value, is the short security code printed on a card, usually on the back. Merchants ask for it online or by phone to help confirm that you have the card.
- names: [PIN, personal identification number, PIN number, PIN code]
  means: A PIN, or personal identification number, is a secret code that confirms it's you when you use your card at an ATM or a checkout.
- names: [digital wallet, mobile wallet, e-wallet]
  means: A digital wallet is an app that stores an electronic version of your card, so that you can pay with a phone or watch, or online.

# Credit
- names: [credit score, credit rating]
  means: A credit score is a number, based on your credit report, that estimates how likely you are to repay what you borrow. Lenders use it to help decide on approvals and rates.
- names: [credit report, credit file]
  means: A credit report is a record of your borrowing and repayment, kept by a credit bureau. It lists your credit accounts, balances, late payments and recent applications for credit.
- names: [credit utilization, credit utilization ratio, utilization]
  means: Credit utilization is how much you owe on credit cards and similar accounts compared with their limits. It is a factor in most credit scores.
- names: [hard inquiry, hard inquiries, hard pull, hard credit check, hard credit pull]
  means: A hard inquiry is a lender's check of your credit report when you apply for credit. Other lenders can see it, and it may lower your score for a while.
- names: [soft inquiry, soft inquiries, soft pull, soft credit check, soft credit pull]
  means: A soft inquiry is a look at your credit report that doesn't affect your score, such as when you check your own credit or are screened for an offer.
- names: [debt-to-income ratio, debt-to-income, DTI]
  means: Debt-to-income ratio compares your regular debt payments with your income before taxes. Lenders use it to judge whether you can afford to borrow more.
- names: [charge-off, chargeoff, charged off]
  means: A charge-off is a long-unpaid debt that a lender has recorded as a loss. The debt is usually still owed and may be sent to collections.

# Loans and mortgages
- names: [principal, principal balance, loan principal, principle]
  means: Principal is the money you borrowed, or the part of it you still owe, not counting interest. In savings, it is the money you put in.
- names: [amortization, amortisation, loan amortization]
  means: Amortization is paying off a loan through regular payments that cover both interest and principal. Over time, less of each payment goes to interest and more goes to principal.
- names: [collateral]
  means: Collateral is something of value, such as a car or a home, that you pledge to back a loan. The lender can take it if the loan isn't repaid.
- names: [personal loan]
  means: A personal loan is a lump sum that you borrow for personal expenses and repay in regular installments. It usually doesn't require collateral.
- names: [line of credit, lines of credit, credit line, personal line of credit]
  means: A line of credit lets you borrow as needed, up to a limit, then repay and borrow again. You usually pay interest only on what you use.
- names: [cosigner, co signer, cosigning]
  means: A cosigner signs a loan along with the borrower and is legally responsible for repaying it too. Missed payments can hurt the credit of both.
- names: [payoff amount, payoff quote, payoff balance, loan payoff]
  means: A payoff amount is what it takes to repay a loan completely on a given date. It includes interest up to that date and any fees, so it can differ from the balance.
- names: [refinancing, refinance, refi]
  means: Refinancing is replacing a loan with a new loan, usually to change the rate, the payment or the time to repay. It can involve fees.
- names: [forbearance]
  means: Forbearance is a lender's agreement to pause or reduce your payments for a while, usually because of hardship. The money is still owed, and interest usually keeps building.
- names: [lien]
  means: A lien is a legal claim on property, such as a home or car, because of a debt. It usually stays in place until the debt is paid.
- names: [mortgage, home loan, mortgage loan]
  means: A mortgage is a loan backed by a home or other real estate, usually taken out to buy it. The lender can foreclose on the property if the loan isn't repaid.
- names: [adjustable-rate mortgage, ARM, variable-rate mortgage, ARM loan]
  means: An adjustable-rate mortgage, or ARM, is a home loan whose rate can change, usually after a fixed opening period. The payment can rise or fall with it.
- names: [escrow, escrow account, impound account]
  means: Escrow is money held by a third party for a set purpose. With a mortgage, it is usually the part of your payment set aside for property taxes and homeowners insurance.
- names: [down payment, downpayment]
  means: A down payment is the part of a purchase price that you pay up front instead of borrowing, usually for a home or a car.
- names: [closing costs, settlement costs]
  means: Closing costs are the charges for completing a mortgage or home purchase, such as lender, appraisal and title fees. They are separate from the down payment.
- names: [private mortgage insurance, PMI, P M I]
  means: Private mortgage insurance, or PMI, protects the lender if a borrower stops paying. The borrower usually pays for it, and it is often required on a conventional mortgage with a small down payment.
- names: [home equity, equity]
  means: Home equity is what your home is worth minus what you still owe on it.
- names: [HELOC, home equity line of credit, home equity line, he lock]
  means: A HELOC, or home equity line of credit, lets you borrow against your home as needed, up to a limit. The rate is usually variable, and the home is the collateral.
- names: [home equity loan]
  means: A home equity loan is a lump sum borrowed against your home and repaid in regular payments, usually at a fixed rate. The home is the collateral.

# Payments
- names: [ACH, automated clearing house, ACH transfer, ACH payment, A C H]
  means: ACH, or Automated Clearing House, is a network that moves money electronically between US bank accounts in batches. It carries direct deposits and many bill payments.
- names: [wire transfer, wire, bank wire]
  means: A wire transfer sends money electronically from bank to bank, at home or abroad. It is usually fast, often has a fee, and usually can't be reversed after it is sent.
- names: [electronic funds transfer, electronic fund transfer, EFT]
  means: An electronic funds transfer, or EFT, is a general name for moving money without paper, such as by direct deposit, debit card or online transfer.
- names: [Zelle, Zelle payment, Zelle transfer, zell]
  means: Zelle is a service for sending money between US bank accounts using an email address or mobile number. Payments usually arrive quickly and usually can't be canceled if the recipient is already enrolled.
- names: [autopay, auto pay, automatic payment]
  means: Autopay is an arrangement that pays a bill from your account or card automatically each time it comes due.
- names: [SWIFT code, SWIFT, BIC, BIC code, SWIFT number, business identifier code, bank identifier code]
  means: A SWIFT code, also called a BIC, is a string of letters, sometimes with numbers, that identifies a bank in international transfers.
- names: [IBAN, international bank account number, IBAN number, I ban]
  means: An IBAN, or international bank account number, identifies a particular account in a standard format used in many countries. US accounts don't have IBANs, but sending money abroad often requires the recipient's.
- names: [point of sale, POS, POS transaction, POS debit, POS purchase]
  means: Point of sale, or POS, is the place where you pay a merchant. On a statement, it usually marks a debit card purchase.

# Checks
- names: ["cashier's check", cashier check, official check, "cashier's cheque"]
  means: A cashier's check is a check that a bank issues from its own funds after you pay it the amount. It is often used for large payments.
- names: [certified check]
  means: A certified check is a personal check that the bank has marked to confirm that the signature is real and the money is there. The bank usually sets that money aside.
- names: [money order]
  means: A money order is a prepaid paper payment that works much like a check. It is sold at post offices and many banks and stores, and you usually don't need an account.
- names: [stop payment, stop payment order]
  means: A stop payment is a request that your bank not pay a particular check or automatic payment that hasn't gone through yet. There may be a fee.
- names: [voided check, void check]
  means: A voided check has the word void written across it so that it can't be used to pay. It is often requested to set up direct deposit or automatic payments.
- names: [bounced check, returned check]
  means: A bounced check is a check that the writer's bank sends back unpaid, usually because the account didn't have enough money.
- names: [endorsement, check endorsement, endorsing a check]
  means: An endorsement is the signature that the person being paid puts on the back of a check in order to cash or deposit it.

# Fraud and security
- names: [chargeback, charge back]
  means: A chargeback is the reversal of a card payment by the card's issuer after a dispute. It differs from a refund, which the merchant chooses to send.
- names: [dispute, transaction dispute, card dispute]
  means: A dispute is a request that your bank investigate a transaction you believe is wrong or unauthorized.
- names: [provisional credit, temporary credit]
  means: Provisional credit is money put into your account temporarily while a dispute is investigated. It can be taken back if the transaction turns out to be valid.
- names: [phishing, phishing scam]
  means: Phishing is a scam in which a message, call or website pretends to come from someone you trust, to trick you into giving up passwords, codes or money.
- names: [identity theft, ID theft]
  means: Identity theft is someone using your personal information without permission, for example to open accounts or borrow money in your name.
- names: [two-factor authentication, 2FA, two-factor, 2-factor authentication, two-step verification, multi-factor authentication, MFA]
  means: Two-factor authentication is signing in with an extra kind of proof, such as a code sent to your phone as well as your password. It makes a stolen password harder to use.
- names: [credit freeze, security freeze]
  means: A credit freeze restricts access to your credit report, which makes it harder for anyone to open new credit in your name. It is placed with each credit bureau and doesn't affect your score.

# Deposit insurance
- names: [FDIC insurance, FDIC, FDIC insured, Federal Deposit Insurance Corporation, deposit insurance, F D I C]
  means: FDIC insurance, from the Federal Deposit Insurance Corporation, protects deposits up to a legal limit if an insured bank fails. It doesn't cover investments such as stocks or mutual funds.
- names: [NCUA, National Credit Union Administration, NCUA insurance, NCUA insured, share insurance, N C U A]
  means: The NCUA, or National Credit Union Administration, is the federal agency that oversees federal credit unions. It insures members' deposits up to a legal limit if a federally insured credit union fails.

# Retirement and tax
- names: [IRA, individual retirement account, individual retirement arrangement, I R A]
  means: An IRA, or individual retirement account, is an account with tax advantages that you open yourself to save for retirement. The main kinds are traditional and Roth.
- names: [traditional IRA, regular IRA]
  means: A traditional IRA is a retirement account whose contributions may be tax deductible. The money grows tax deferred, and withdrawals are usually taxed as income.
- names: [Roth IRA, Roth]
  means: A Roth IRA is a retirement account funded with money that has already been taxed. Withdrawals, including earnings, are free of federal income tax when IRS conditions are met.
- names: ["401(k)", "401k", "401(k) plan", "401k plan", four oh one k]
  means: A 401(k) is a workplace retirement plan with tax advantages, funded from your paycheck. Some employers add money of their own.
- names: [required minimum distribution, RMD]
  means: A required minimum distribution, or RMD, is the amount that must be withdrawn annually from certain retirement accounts after the owner reaches an age set by law. Inherited accounts have their own rules.
- names: [health savings account, HSA]
  means: A health savings account, or HSA, is an account with tax advantages for medical costs. Contributing requires an eligible health plan, and unspent money stays yours.
- names: ["1099-INT", "form 1099-INT", "1099-INT form", "1099 interest form"]
  means: A 1099-INT is a tax form that reports interest paid to you. The payer, such as a bank, also sends a copy to the IRS.
