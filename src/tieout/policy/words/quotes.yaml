# How people ask what a load of credits costs. Other languages are put into English first.
# Plurals are found from the singular.

cost: [cost, price, priced, pay, paying, owe, tuition, charge, charged, bill, billed, fee, total, quote, estimate, expensive, cheaper, spend, how much]
credit: [credit, unit, hour, cr, hr, ch, sch]
course: [course, class]

# A question with one of these is about a rule, though it may name a load and a cost.
rule: [
  refund, refunded, drop, dropped, dropping, withdraw, withdrew, withdrawal, withdrawing, cancel, late, deadline, due, why, installment,
  payment plan, transfer, count as, counted as, counts as, considered, qualify, eligible, housing, meal, parking, textbook, book, dorm,
  financial aid, appeal, dispute, pay for it, how do i pay, how can i pay, where, when is, when do, when will, who, credit card,
]
# One load with these is a threshold, and no load to price.
bound: [more than, less than, fewer than, or more, or fewer, or less, over, under, above, below, beyond, at least]
# Hours beside these are time, and not credits.
clock: [within, after, before, ago, late, notice, week, day, work]
# A cost with one of these is that of a whole term, though no load is named.
whole term: [will i pay, would i pay, will i owe, would i owe, my tuition be, my bill be, a quote, an estimate, cost me, to attend]
# These set loads side by side. Without one, loads joined by "and" are added up.
comparing: [or, vs, versus, than, instead, compare, compared, difference, between, to]
denying: [not, "no", without, never, t, dont, neither]
# A code that means that nothing applies.
neutral: [none, no waiver, no exemption, no discount, not applicable, n/a]

# A reply to a quote has its inputs, these words, and little else.
filler: [
  a, about, actually, all, also, am, an, and, any, are, as, at, be, both, but, course, class, do, don, each, enroll, enrolled, for, from,
  get, had, has, have, i, if, im, in, instead, is, it, its, just, level, ll, m, me, much, my, now, of, ok, okay, on, only, please, rate, re, s,
  same, semester, so, sorry, student, take, taking, term, thank, thanks, that, the, them, then, they, this, those, use, using, was, were,
  will, with, would, "yes", you, meant, mean, say, make, plus, what, how, does,
]
# A reply may start with a question's word only like this.
following: [what about, how about, what if, how much]
asking: [what, how, is, are, do, does, can, could, am, will, which, when, may, should]
