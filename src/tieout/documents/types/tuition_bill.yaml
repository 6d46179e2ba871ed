name: tuition bill
currency: USD
identified_by: student_account_id

# Shown to a model, since a small one learns more from this than from any instruction.
example:
  text: >-
    We have you, [STUDENT_ID_9], down for seven hours of upper-division work in Spring 2019, with nothing waived.
    That makes $1,234.50, where the autumn came to $987.00.
  values: {student_account_id: "[STUDENT_ID_9]", term_code: Spring 2019, enrolled_credits: 7, course_level: Upper Division,
           waiver_type: None, assessed_total_usd: 1234.50}

fields:
  student_account_id:
    description: The student's ID or student account number.
    kind: id
    labels:
      - [student id, student id number, student number, student no, student account, student account number,
         student account no, student account id, student acct, university id, campus id, banner id, emplid, sid]
      - [account, account number, account no, account id, acct, acct no, id, id number, id no, student]
    says: [student id, student number, student no, student account, account, account number, account no, acct, id, id number]
    cues: [student, re, ref, reference]
    avoid: [bank, routing, card, wire, checking, ending, invoice, statement no, statement number, tax, phone, call, fax, box, sponsor,
            vendor, ticket, confirmation, receipt, certificate, order]

  term_code:
    description: The academic term that this bill is for, such as Fall 2026.
    kind: term
    labels: [term, semester, quarter, billing term, academic term, billing period, term code, current term, for term, period, session]
    avoid: [effective, beginning, starting, starts, until, since, through, expired, ended, admitted, admit, entry, catalog, graduat*,
            register for, start with, start in, begin with, begin in]

  residency_tier:
    description: The student's residency classification for tuition this term. An address is not one.
    kind: code
    codes:
      In-State: [in state, state resident, resident for tuition, as a resident, resident student, resident rate, resident tuition, resident status, resident classification]
      Out-of-State: [out of state, non resident]
    labels: [residency, residency tier, residency status, residency classification, tuition residency, residence status,
             tier of record, residency of record, residency tier of record, tuition classification, tuition status,
             classification, tier, residence, fee class, fee status, resident status, res status, residency for tuition, residency for tuition purposes]
    says: [classif*, you are, you remain, as a, as an, residency, status, on record, on file, records show, records list, your,
           based on, billed at, covers]
    cues: [tuition, rate, student, resident]
    avoid: [address, reclassif*, petition*, appeal*, licen*, students, effective, become, establish*, qualify, parent*,
            document*, paperwork, proof, form, granted]

  enrolled_credits:
    description: The number of credit hours that the student is billed for this term.
    kind: number
    units: [credit, credits, credit hour, credit hours, credit hrs, semester hours, billable hours, hours, hrs, units, unit, cr, sch]
    labels:
      - [billable credits, billable hours, billed credits, billed hours, credits billed, billing hours, billable units,
         billable credit hours, credits at census, current credits, credits after drop]
      - [total credits, total credit hours, total hours, total units, enrolled credits, credits enrolled, enrolled hours,
         hours enrolled, registered credits, credits registered, registered hours, credit load, course load, enrolment, enrollment,
         credit hours enrolled, hours registered, semester hours, billing credits, enrolled credit hours, credits, credit hours, credit hrs, cr hrs, hours, hrs, units, cr, load]
    says: [enrol*, register*, registration, taking, carrying, carry, load, schedule, billed for, based on, covers, leaving, leaves, your,
           you down for]
    cues: [for, with, at, of, total*, tuition, course*]
    avoid: [or more, or fewer, or less, at least, minimum, maximum, up to, fewer than, more than, less than, under, over, above,
            below, between, from, earned, completed, cumulative, transfer*, attempted, remaining to, degree, office, within, students,
            original*, initial*, before, dropped, dropping, drop of, withdr*, waitlist*, audit*,
            max, min, limit, need*, requir*, must, recommend*, allowed, passed, failed, scholarship,
            full time enrollment is, full time is]
    upset_by: [dropp*, withdrew, withdrawn, added, let go, gave up, swapped, picked up]
    settled_by: [now, current*, leaving, leaves, left with, remain*, census, billable, bring*, final, billed for,
                 credits to, hours to, load to, down to]
    adds_up: true

  course_level:
    description: The level of the student's courses this term.
    kind: code
    codes:
      Lower Division: [lower division, lower level, lower div]
      Upper Division: [upper division, upper level, upper div]
      Graduate: [graduate]
    labels: [course level, crse level, crse lvl, level, academic level, level of study, division, course division, study level, student level, program level]
    says: [enrol*, register*, taking, carrying, course*, class*, credit*, hours, units, level, as a, as an, you are, standing]
    cues: [differential, fee, student, tuition]
    avoid: [school, office, college, studies, assistant*, students, to graduate]

  waiver_type:
    description: The tuition waiver that the student holds this term, or None if the document says that there is none.
    kind: code
    codes: {None: []}
    nouns: [waiver, waivers, exemption, exemptions, remission, remissions]
    labels: [waiver, waivers, waiver type, tuition waiver, fee waiver, exemption, remission, waiver on file, waiver applied, waiver program,
             waivers applied, waiver or exemption, waiver exemption, waivers and exemptions, waiver status, waiver of record, benefit]
    says: [your, you have, you hold, you receive, applied, applies, approved, on file, on record, reflects, includ*, after, under, covers, less, with]
    cues: [waiver*, remission*, exemption*]
    avoid: [students, employees, offers, such as, insurance, health, form, paperwork, submit*, renew, deadline]
    itemised: true

  assessed_total_usd:
    description: This term's total tuition and fees, after waivers and before payments.
    kind: amount
    labels:
      - [revised total, corrected total, amended total, revised assessment, corrected assessment]
      - [assessed total, total assessed, amount assessed, assessed amount, net assessed, net assessment, total assessment, assessed,
         net charges, net tuition and fees, net total, net term charges, total after waiver, total after waivers, charges after waiver,
         total tuition and fees, tuition and fees total, total billed, amount billed, billed amount, billed total, billed,
         net tuition and fees assessed, tuition and fees assessed, total tuition and fees assessed, net amount billed]
      - [total charges, term charges, total term charges, current charges, total current charges, new charges, term total,
         semester total, semester charges, total for term, total for semester, total charged, amount charged, tuition and fees, bill total, invoice total, charges]
      - [total, grand total, total amount]
    last_resort:
      labels: [amount due, total due, balance due, total amount due, balance, amount payable, amount owed, you owe, please pay, due, owe, owing]
      unless: [paid, payment received, payments, payment of, your payment, less payment, deposit, financial aid, grant, scholarship,
               loan, previous balance, prior balance, balance forward, brought forward, carried, past due, late fee, instal*, refund, sponsor,
               you sent, your check, your cheque, echeck, ach]
    says: [total*, assess*, billed, charged, tuition and fees, tuition and fee, tuition and mandatory fees,
           tuition and required fees, tuition and compulsory fees, tuition plus fees, the charge is, charges, your bill, the bill, this bill, net, altogether, in all]
    cues: [bill, come to, comes to, came to, amounts to, cost, costs, sum, invoice*, leaving, leaves, bring*, amount]
    avoid: [per credit, a credit, each, minimum, instal*, late, paid, payment*, deposit, aid, grant, scholarship, loan, refund, subtotal,
            gross, before waiver*, before your, before the, before any, total credits, total waiver*, balance, due, remaining, outstanding,
            should, expected, original, "1098", attendance,
            waived a, sent us, housing, meal*, parking, insurance]
    parts: [tuition, fee, differential, waiver, remission, exemption]
    net_of: [waiver*, remission*, exemption*, waived]
    must_exclude: [housing, residence hall, room, meal*, dining, parking, insurance, bookstore, library fine, late fee, previous balance, prior balance, balance forward]

  bill_status:
    description: Whether the bill has been posted to the account, or is a draft.
    kind: code
    optional: true
    codes: {posted: [posted], draft: [draft, not yet posted, not been posted, not yet been posted, not posted, unposted]}
    labels: [status, bill status, statement status, billing status, invoice status, posting status]
    says: [bill, tuition, fees, charge*, statement, assess*, amount, account, invoice, total, this is]
    avoid: [payment*, aid, grade*, bank, once, when]

  residency_action:
    description: Anything said of a change of residency.
    kind: text
    is_remark: true
    optional: true
    labels: [residency action, residency actions, residency note, residency change, reclassification]
    says: [reclassif*]

  bursar_notes:
    description: A note or remark on the account.
    kind: text
    is_remark: true
    optional: true
    labels: [bursar note, bursar notes, bursars note, bursars notes, note, notes, comment, comments, remark, remarks, memo,
             office note, staff note, account note, account notes, internal note]

known_by:
  titles: [tuition bill, tuition statement, tuition invoice, tuition assessment, student account statement, student bill, billing statement,
           statement of charges, bursar, student accounts, student financial services]
  marks:
    - [tuition]
    - [student id, student number, student account, emplid]
    - [term, semester, quarter, fall, spring]
    - [credits, credit hours, units, credit]
    - [in state, out of state, residency, resident, nonresident]
    - [lower division, upper division, graduate, undergraduate]
    - [waiver, remission, mandatory fee, differential]
    - [university, college, registrar]
  against: [1098 t, internal revenue service, invoice number, invoice no, vat]
