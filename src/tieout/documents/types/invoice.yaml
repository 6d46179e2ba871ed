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
    description:
      description: What was supplied.
      kind: text
      labels:
        - [description, item description, product description, description of goods, description of services, desc, item desc,
           particulars, details, title, beschreibung, bezeichnung, artikelbezeichnung, leistungsbeschreibung, désignation,
           libellé, omschrijving, beschrijving, artikelomschrijving]
        - [item, items, item name, product, products, product name, service, services, goods, activity, task, name, course,
           artikel, leistung, produkt, text, article, produit, prestation, dienst, werkzaamheden]
    quantity:
      description: How many.
      kind: number
      optional: true
      labels:
        - [quantity, qty, qty shipped, shipped, delivered, invoiced, hours, hrs, menge, anzahl, anz, stunden, std, quantité, qté,
           qte, nombre, heures, aantal, hoeveelheid, uren]
        - [units, pcs, days, nights, count, ordered, qty ordered, credits, stück, stk, tage, jours, nb, stuks]
    unit_price:
      description: The price of one.
      kind: number
      optional: true
      labels:
        - [unit price, unit cost, unit rate, unit amount, price each, price per unit, per unit, each, hourly rate, net price,
           u/price, einzelpreis, stückpreis, e-preis, ep, nettopreis, vk-preis, stundensatz, prix unitaire, prix unit, p.u.,
           prijs per stuk, stukprijs, stuksprijs, eenheidsprijs, uurtarief]
        - [price, rate, cost, list price, preis, satz, bruttopreis, prix, tarif, prijs, tarief]
    discount:
      description: The amount taken off this line.
      kind: amount
      optional: true
      labels: [discount, disc, discount amount, rabatt, rab, nachlass, remise, rem, korting]
    amount:
      description: "The line's total."
      kind: amount
      labels:
        - [net amount, net total, net value, taxable value, taxable amount, nettobetrag, gesamt netto, montant ht, total ht,
           montant net]
        - [amount, amt, line total, line amount, total price, total amount, total cost, extended price, ext price, extended,
           extension, subtotal, betrag, gesamtpreis, gesamtbetrag, g-preis, gp, zeilenbetrag, montant, prix total, bedrag,
           regeltotaal, totaalprijs, subtotaal]
        - [total, net, value, charge, charges, fee, fees, gross, gross amount, gesamt, summe, netto, brutto, bruttobetrag, totaal]
  taxes:
    rate: {description: The percentage., kind: number}
    base: {description: The amount without tax that the rate applies to., kind: amount, optional: true}
    tax: {description: The tax at this rate., kind: amount}

checks:
  lines foot to the subtotal:
    kind: sum
    add: [lines.amount]
    equals: subtotal
  lines make the total:
    kind: sum
    add: [lines.amount, charges if stated, tax if stated, rounding if stated]
    subtract: [discount if stated]
    equals: total
    tolerance: 0.02
    # Lines may have the tax in them, and a discount or a charge may be a line as well.
    or:
      - {add: [lines.amount, charges if stated, rounding if stated], subtract: [discount if stated]}
      - {add: [lines.amount, tax if stated, rounding if stated]}
      - {add: [lines.amount]}
  quantity times price:
    kind: product
    multiply: [lines.quantity, lines.unit_price]
    subtract: [lines.discount if stated]
    equals: lines.amount
    tolerance: 0.01
    or:
      - {multiply: [lines.quantity, lines.unit_price]}
  net and tax make the total:
    kind: sum
    add: [net, tax, rounding if stated]
    equals: total
    tolerance: 0.01
    or:
      - {add: [subtotal, charges if stated, tax, rounding if stated], subtract: [discount if stated]}
      - {add: [subtotal, charges if stated, tax, rounding if stated]}
  tax at its rate:
    kind: rate
    percent: taxes.rate
    of: taxes.base
    equals: taxes.tax
    tolerance: 0.03  # Some systems round each line's tax.
  taxes foot to the tax:
    kind: sum
    add: [taxes.tax]
    equals: tax
    tolerance: 0.01

known_by:
  titles: [invoice, invoices, credit note, credit memo, credit memorandum, adjustment note, debit note, bill, rechnung*, handelsrechnung,
           mietrechnung, schlussrechnung, abschlagsrechnung, teilrechnung, stornorechnung, korrekturrechnung, sammelrechnung,
           gutschrift, facture, avoir, note de crédit, note d'honoraires, factuur*, creditnota, creditfactuur]
  marks:
    - [invoice number, invoice no, invoice id, inv no, credit note no, credit note number, bill number, bill no, rechnungsn*, rechnung nr,
       rechnungs nr, belegn*, facture n*, numéro de facture, n° de facture, factuurn*]
    - [invoice date, date of issue, issue date, tax point, bill date, billing date, rechnungsdatum, belegdatum, vom, date de facture,
       date de facturation, date d'émission, factuurdatum]
    - [due date, payment due, due on, due by, date due, pay by, fällig*, zahlbar, zahlungsziel, échéance, vervaldatum, betaaltermijn]
    - [bill to, billed to, invoice to, billing address, sold to, ship to, delivery address, käufer, rechnungsadresse, lieferadresse,
       facturé à, adresse de livraison, adresse de facturation, factuuradres, afleveradres]
    - [terms, net 30, net 14, zahlungsbedingung*, skonto, conditions de paiement, conditions de règlement, pénalités, binnen]
    - [iban, bic, swift, sort code, bsb, routing, remit*, bank account, bank transfer, bankverbindung, virement, overmaken]
    - [amount due, balance due, total due, amount payable, zahlbetrag, rechnungsbetrag, gesamtbetrag, bruttosumme, total ttc, net à payer,
       te betalen, factuurbedrag]
    - [subtotal, sub total, net amount, netto*, zwischensumme, total ht, sous total, subtotaal, excl btw, exclusief btw]
    - [unit price, rate, einzelpreis, preis, prix unitaire, p u, prijs, stukprijs]
    - [customer no, customer number, customer id, purchase order, po number, order id, kundenn*, bestellung, client, klantn*, debiteur*]
    - [vat, tax, gst, mwst, ust, umsatzsteuer, tva, btw]
  against: [cashier, change, tendered, cash, come again, rounding, kassierer, rückgeld, rendu, wisselgeld, opening balance, closing balance,
            tuition, semester, student id]
  look_alikes: [quote, quotation, estimate, pro forma, pro forma invoice, purchase order, order confirmation, sales order, delivery note,
                packing slip, packing list, remittance advice, payment advice, statement, statement of account, account statement,
                reminder, payment reminder, overdue notice, payslip, pay slip, receipt, payment receipt, angebot, kostenvoranschlag,
                auftragsbestätigung, bestellung, lieferschein, mahnung, zahlungserinnerung, zahlungsavis, devis, bon de commande,
                bon de livraison, relance, rappel, relevé de compte, offerte, orderbevestiging, inkooporder, pakbon, herinnering,
                betalingsherinnering, aanmaning]
