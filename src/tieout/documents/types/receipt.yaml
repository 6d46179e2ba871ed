name: receipt
read_as: form
dated_by: date
same_if: [company, date, total, receipt_number]

fields:
  company: {description: The shop or business that was paid., kind: text}
  date: {description: The day of the sale., kind: date}
  total: {description: "What the sale came to, with tax and after rounding. Not the cash handed over.", kind: amount}
  currency: {description: The currency of the total., kind: currency, optional: true}
  receipt_number: {description: "The receipt's own number.", kind: id, optional: true}
  subtotal: {description: The sum of the lines., kind: amount, optional: true}
  discount: {description: "What is taken off the whole, as a positive amount.", kind: amount, optional: true}
  charges: {description: A service charge or a tip., kind: amount, optional: true}
  net: {description: The total without tax., kind: amount, optional: true}
  tax: {description: "All the GST, VAT or sales tax.", kind: amount, optional: true}
  rounding: {description: What was added to round the total., kind: amount, optional: true}
  tendered: {description: What was handed over., kind: amount, optional: true}
  change: {description: What was handed back., kind: amount, optional: true}

tables:
  taxes:
    rate: {description: The percentage., kind: number}
    base: {description: The amount without tax that the rate applies to., kind: amount, optional: true}
    tax: {description: The tax at this rate., kind: amount}
