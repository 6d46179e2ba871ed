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
