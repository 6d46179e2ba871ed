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

checks:
  the parts make the total:
    kind: sum
    add: [subtotal, charges if stated, tax if stated, rounding if stated]
    subtract: [discount if stated]
    equals: total
    tolerance: 0.02
    or:
      - {add: [subtotal, charges if stated, rounding if stated], subtract: [discount if stated]}
      - {add: [subtotal, charges if stated, tax if stated, rounding if stated]}
      - {add: [subtotal, rounding if stated]}
      - {add: [net, tax, rounding if stated]}
  the change is right:
    kind: sum
    add: [tendered]
    subtract: [change]
    equals: total
  tax at its rate:
    kind: rate
    percent: taxes.rate
    of: taxes.base
    equals: taxes.tax
    tolerance: 0.03

known_by:
  titles: [receipt, cash bill, cash sale, cash sales, simplified tax invoice, guest check, quittung, kassenbon, kassenbeleg, kassenzettel,
           bon nr, ticket, ticket de caisse, reçu, kassabon, kwitantie]
  shape: till roll
  marks:
    - [cashier, served by, server, operator, salesperson, kassierer, kasse, bediente, caissier, caisse, kassa, medewerker]
    - [change, rückgeld, zurück, rendu, wisselgeld, terug]
    - [cash, tendered, tender, bar, gegeben, espèces, espece, contant]
    - [visa, mastercard, master, amex, eftpos, debit, contactless, approved, auth, girocard, ec karte, kartenzahlung, carte bancaire, cb, pin]
    - [thank you, thanks, come again, vielen dank, danke, merci, bedankt, tot ziens]
    - [rounding, round, rundung, arrondi, afronding]
    - [till, pos, terminal, register, counter, table, trans, store, slip no, tse, pump]
    - [returnable, refundable, exchange, returns, umtausch, échange, ruilen]
    - [gst summary, tax summary, incl, inclusive, includes, including, inkl, dont tva]
    - [amount paid, paid, payment received, date paid, bezahlt, payé, betaald]
  against: [due date, bill to, payment terms, amount due, iban, purchase order, invoice date, rechnungsdatum, factuurdatum, opening balance]
  look_alikes: [remittance advice, delivery note, quotation, quote, payslip, goods receipt]
