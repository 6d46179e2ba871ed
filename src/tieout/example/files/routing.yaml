# Who sees a wrong bill, and how soon. Use it with --routing. It cannot change what a bill should be.
review:
  - {bill_status: posted}
  - {verdict: never_billed}

# In each list, the first rule that fits is used.
desks:
  - {reason: [wrong rate, unlisted charge], desk: Student systems}
  - {reason: [residency tier, no enrolment], desk: Registrar}
  - {reason: waiver coverage, desk: Benefits}
  - {desk: Student accounts}

priorities:
  - {federal_aid: yes, withdrawn: yes, priority: 1}
  - {federal_aid: yes, direction: over, priority: 1}   # A correction may create a credit balance.
  - {dollars: 1000 or more, priority: 2}
  - {days_to_deadline: up to 14, priority: 2}
  - {priority: 3}
