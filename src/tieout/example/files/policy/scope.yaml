# What this corpus does not cover, and the words of its field that the guards need.
# Commas part the phrases. `a/b` is either word, `a_b` two words as one choice, `a*` any word that starts so, `a?` may be
# left out, `..` is up to four words, and `<name>` is another term, of this file or of Tieout's own.
# `x + y - z` is the phrase x, in a question that also has y and does not have z.

out_of_scope:
  any: <studies> - <fee_topic>, <admission>, <own_bill>, <campus_life> - <fee_topic>
fee_topic: <price>, <tuition>, waiver*, bill/billed/billing, census, residen*, exencion*
tuition: tuition, colegiatura, matricula, matrikula
studies:
  en: my <word>? grade/grades/gpa, what grade, did i pass/fail, homework,
    which/what <word>? class/classes/course/courses/major/professor .. should/easiest/easy/best,
    best/easiest professor/class/course/major, when/where/whens .. final/finals/exam/exams/midterm*, who teaches,
    my class? schedule, write my .. essay/paper
  es: mi/mis calificacion/calificaciones/notas/promedio, tarea, que clase/clases/carrera/materia* .. debo/recomienda*/facil,
    cuando .. examen/examenes, mejor profesor*
  tl: grado/marka/grade/grades ko, pumasa ba, takdang aralin, anong kurso/klase .. dapat/madali*, kailan .. exam/pagsusulit
admission:
  en: chance/chances/odds .. admitted/accepted/admission/getting_in/get_in, will/would/can/could i get/be admitted/accepted,
    will/would/can/could i get in/into - state, acceptance rate, was/am i admitted/accepted, sat/act score/scores
  es: probabilidad*/posibilidad*/chance* .. admit*/acept*/entrar, me van a admitir/aceptar,
    me admitieron/aceptaron/admitiran/aceptaran
  tl: matatanggap/makakapasok/natanggap ba .. ako, tsansa .. matanggap/makapasok
own_bill:
  en: how much do i still/currently? owe - if/credits/credit/for, what do i still/currently? owe - if/credits/credit/for,
    do i have a/any hold/holds/balance, is there a hold on my, show/send me my bill,
    what/whats is? my current? bill - if/credits/credit,
    has/did/was my <word>? <word>? payment/aid/refund/scholarship .. post*/arrive*/disburs*/clear*
  es: cuanto debo <end>, cuanto debo en/de mi, tengo un/algun adeudo/bloqueo, ya llego mi reembolso/beca/pago
  tl: magkano .. utang ko, may utang/hold .. ako
campus_life:
  en: dining hall .. menu/open/serving, football/basketball game/score/team, library .. open/hours/close*, wifi, hiring,
    job/jobs opening*, campus map
  es: menu .. comedor/cafeteria, horario .. biblioteca, partido de, vacante*
  tl: oras .. library/aklatan, bakante*
own_record: bill, grades, transcript, holds, factura

charge: <tuition>, out of state <tuition>/rate/rates + <unnoticed>
credential: transcript, tax return, voter registration, enrollment verification
benefit: in state, resident <tuition>, residency, residencia, scholarship, beca
checker: bursar/bursars, registrar/registrars, residency officer/office
allowed_free: drop/dropping/withdraw*, insurance, online, reclassif*

service: <tuition>
service_title: university, college, state university, community college, polytechnic, universidad, unibersidad
connecting: transfer*, transferir*, lumipat/lilipat, coming, vengo
no_name: in/out_of state, high school
other_publisher:
  any: harvard, yale, stanford, princeton, mit, caltech, cornell, columbia, duke, nyu, usc, ucla, ucsd, uc <word>, berkeley,
    csu, cal state/poly, suny, cuny, purdue, rutgers, asu, byu, penn/ohio/michigan/arizona state, oxford, cambridge, unam,
    ateneo, university/universidad of/de strangename/strangeword/<other_place>,
    another/other/otra university/universities/college/colleges/universidad + <price> - credit/credits
other_place:
  any: california, texas, florida, new york, michigan, arizona, oregon, washington, nevada, ohio, illinois, colorado, utah,
    virginia, georgia, canada, mexico
