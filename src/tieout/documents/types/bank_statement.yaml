name: bank statement
also_called: [statement, card statement]
read_as: statement
dated_by: period_end
same_if: [account_number, period_start, period_end, closing_balance]

# Signs are the holder's: money out is negative, and so is a balance that is owed on a card.
fields:
  bank: {description: The bank., kind: text, optional: true}
  account_number: {description: "The account's or card's number, as far as it is shown.", kind: id, optional: true}
  currency: {description: "The account's currency.", kind: currency, optional: true}
  period_start: {description: The first day covered., kind: date, optional: true}
  period_end: {description: The last day covered., kind: date, optional: true}
  opening_balance: {description: The balance before the first transaction., kind: amount, optional: true}
  closing_balance: {description: The balance after the last transaction., kind: amount, optional: true}
  total_in: {description: "The stated total of money in, as a positive amount.", kind: amount, optional: true}
  total_out: {description: "The stated total of money out, as a positive amount.", kind: amount, optional: true}

tables:
  transactions:
    date: {description: The day of the transaction., kind: date}
    description: {description: What it was., kind: text}
    reference: {description: "The bank's reference, or a cheque's number.", kind: id, optional: true}
    amount: {description: Positive for money in and negative for money out., kind: amount}
    balance: {description: The balance after it., kind: amount, optional: true}

checks:
  transactions foot to the closing balance:
    kind: sum
    add: [opening_balance, transactions.amount]
    equals: closing_balance
  running balances:
    kind: running balance
    start: opening_balance
    add: transactions.amount
    equals: transactions.balance
  the summary foots:
    kind: sum
    add: [opening_balance, total_in]
    subtract: [total_out]
    equals: closing_balance

known_by:
  titles: [statement, kontoauszug, kreditkartenabrechnung, relevé, extrait de compte, rekeningafschrift, afschrift, rekeningoverzicht]
  shape: dated rows
  marks:
    - [opening balance, beginning balance, previous balance, starting balance, balance brought forward, brought forward, last month's balance,
       alter kontostand, alter saldo, anfangssaldo, ancien solde, solde précédent, solde initial, beginsaldo, vorig saldo, oud saldo]
    - [closing balance, ending balance, new balance, carried forward, neuer kontostand, neuer saldo, endsaldo, nouveau solde, solde final,
       eindsaldo, nieuw saldo]
    - [withdrawal*, deposit*, paid in, paid out, money in, money out, lastschrift, überweisung, retrait, prélèvement, bijschrijving*, afschrijving*]
    - [bank, credit union, building society, sparkasse, volksbank, banque]
    - [checking, savings, current account, credit card, cardholder, girokonto, compte courant, betaalrekening]
    - [credit limit, minimum payment, overdraft, interest, atm, dispo*, zinsen, intérêts, rente]
    - [statement period, statement date, value date, valuta, wertstellung, buchungstag, date de valeur, boekdatum]
  against: [invoice, unit price, qty, subtotal, days overdue, overdue, tuition, semester, net pay, gross pay]
  look_alikes: [remittance advice, payslip, pay statement, earnings statement, statement of account]
