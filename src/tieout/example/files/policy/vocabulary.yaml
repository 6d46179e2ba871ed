# `words` are what pages say. `asked` are what only people say.
facets:
  residency:
    In-State: {words: [in state], asked: [resident rate, local student]}
    Out-of-State: {words: [out of state, nonresident, non resident], asked: [another state, international]}
  load:
    part-time: {words: [part time], asked: [half time, one class, one course]}
    full-time: {words: [full time], asked: [full load]}
  level:
    Lower Division: {words: [lower division], asked: [freshman, sophomore, intro]}
    Upper Division: {words: [upper division], asked: [junior, upper level]}
    Graduate: {words: [graduate], asked: [grad, masters, phd, doctoral]}
  waiver:
    employee remission: {words: [employee tuition remission, remission], asked: [i work, employee, work here, work at, work for]}
    staff dependent: {words: [staff dependent, dependent], asked: [my mom works, my dad works, parent works, child of, spouse works, wife works, husband works]}
    regents: [regents]

topics:
  waivers: {words: [waiver, waive, remission, exemption], asked: [discount, break]}
  census: {words: [census], asked: [cutoff, freeze date, last day to]}
  dropping: {words: [drop, withdraw, withdrawal], asked: [quit, leave, cancel, unenroll]}
  reclassification:
    words: [reclassification, reclassify, petition]
    asked: [become a resident, become in state, change my residency, switch to in state, moved here, get in state]
  appeal: {words: [appeal, dispute], asked: [wrong, mistake, disagree, challenge]}
  tuition: [tuition]
  housing: {needed: true, words: [housing, dorm, dormitory, residence hall, room and board]}
  meals: {needed: true, words: [meal, dining]}
  parking: {needed: true, words: [parking]}
  books: {needed: true, words: [textbook, books]}
  insurance: {needed: true, words: [insurance]}
  mandatory fee: {words: [mandatory fee], asked: [student fee, campus fee, required fee]}
  differential fee: {words: [differential], asked: [course fee, extra fee, surcharge]}
  credits: {words: [credit, credit hour], asked: [units, hours]}
