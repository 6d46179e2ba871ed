name: invoice
also_called: [credit note, tax invoice]
read_as: form
identified_by: invoice_number
dated_by: date
same_if: [supplier, invoice_number, total]
credit_if: {kind: credit note}

fields:
  invoice_number: {description: "The supplier's number for this invoice or credit note.", kind: id}
  date: {description: The day that it was issued., kind: date}
  total: {description: "The whole amount with tax, before any payment. A credit note's is positive.", kind: amount}
  kind: {description: Whether it charges or credits., kind: code, codes: {invoice: , credit note: }, optional: true}
  supplier: {description: Who issued it., kind: text, optional: true}
  customer: {description: Who is billed., kind: text, optional: true}
  currency: {description: The currency of the total., kind: currency, optional: true}
  due_date: {description: The day by which to pay., kind: date, optional: true}
  purchase_order: {description: "The customer's order number.", kind: id, optional: true}
  subtotal: {description: "The sum of the lines, before any discount, charge or tax on the whole.", kind: amount, optional: true}
  discount: {description: "What is taken off the whole, as a positive amount.", kind: amount, optional: true}
  charges: {description: Shipping and other charges on the whole., kind: amount, optional: true}
  net: {description: The total without tax., kind: amount, optional: true}
  tax: {description: "All the GST, VAT or sales tax.", kind: amount, optional: true}
  rounding: {description: What was added to round the total., kind: amount, optional: true}
  paid: {description: "What was paid already, as a positive amount.", kind: amount, optional: true}
  amount_due: {description: What is left to pay., kind: amount, optional: true}

tables:
  lines:
    description: {description: What was supplied., kind: text}
    quantity: {description: How many., kind: number, optional: true}
    unit_price: {description: The price of one., kind: number, optional: true}
    discount: {description: The amount taken off this line., kind: amount, optional: true}
    amount: {description: "The line's total.", kind: amount}
  taxes:
    rate: {description: The percentage., kind: number}
    base: {description: The amount without tax that the rate applies to., kind: amount, optional: true}
    tax: {description: The tax at this rate., kind: amount}
