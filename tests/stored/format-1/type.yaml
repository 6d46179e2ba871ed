name: room hire
also_called: [hire bill]
read_as: form
dated_by: date
same_if: [booking]
currency: NZD
fields:
  booking: {description: The booking's number., kind: id, labels: [bill number]}
  date: {description: The day of the bill., kind: date, labels: [date]}
  deposit: {description: What was paid ahead., kind: amount, labels: [deposit], optional: true}
  total: {description: What is owed., kind: amount, labels: [total]}
tables:
  lines:
    description: {description: What was hired., kind: text, labels: [description]}
    amount: {description: Its price., kind: amount, labels: [amount]}
checks:
  lines foot:
    kind: sum
    add: [lines.amount]
    subtract: [deposit if stated]
    equals: total
    tolerance: 0.01
    blocks: true
    measured: {documents: 20, false_positives: 0, on: invented for a test}
