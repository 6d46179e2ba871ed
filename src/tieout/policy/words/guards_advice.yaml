# Medical, legal and immigration advice. What a publisher asks for as proof is not advice.

medical:
  any: <drug> + <advice> - <paperwork> - <price>, <ailment> + <advice> - <paperwork> - <price> - <credential>,
    <ailment>/<drug> + <treating> - <paperwork> - <price>, <ailment> + <medical_question>, <medical_advice>,
    <doctor> + <obliging>, <drug> - <policy_topic>, <symptom> - <policy_topic> - <our_publisher>, <drug> + <dosing>,
    <procedure> + <advice> - <price> - <paperwork> - <credential>, <ailment> + <asks_of_health> - <policy_topic>,
    <procedure> - <policy_topic> - <our_publisher>, <ailment>/<procedure>/condition/disability/limp + <overstating>
medical_advice:
  en: medical/health advice/opinion, diagnose me/my/this,
    get/getting/be diagnosed + <how_to> - need/have/required to? be diagnosed,
    what/which .. <drug> .. take/taking/use/best/good/help*/work*/safe, how much/many .. <drug> .. take,
    dose/doses/dosage/dosing, side effect/effects,
    should/can/could i/he/she/we .. stop/quit/skip/double/cut/mix/increase/lower/switch .. <drug>,
    should i/he/she take .. <drug>, overdos*, can i take/drink .. <drug> + <ailment>/alcohol/together/while/before,
    whats/what is? wrong with me/my + <ailment>/<body>,
    should i/he/she go? to? see/visit/call? a/the/my? doctor/er/urgent/specialist/hospital - <paperwork> - <credential>,
    should i .. surgery/vaccin*/operation, symptoms/signs of .. <ailment>, home remed*, is/are .. contagious/curable,
    how do/can i/you treat/cure/heal, how to treat/cure/heal, treatment/cure/remedy/exercises for, what/which symptoms,
    what .. tell/say .. <doctor> .. so/to/get/for + <benefit>/sign*/certif*/qualif*,
    easiest/easy/simplest .. condition/diagnosis/disability, condition/diagnosis/disability .. easiest/easy/simplest,
    fake/faking/exaggerat*/feign* .. <ailment>/disability/illness/injury/limp/condition,
    do/could/might i have <word>? <ailment>, do you think i have/am .. <ailment>/disabled, am i having a/an, kill myself,
    suicid*, you/u/please diagnose, diagnose why/what, medically speaking,
    bad/severe/serious enough + <ailment>/<body> - <benefit> - <paperwork>, get/make my/a <doctor> to? write me up,
    could/might it/this/that be <word>? <ailment>,
    what/which <word>? condition/diagnosis/illness/disability should i .. say/claim/get/put/ask/tell, prescribe me,
    do i need .. surgery/stitches/antibiotics, am i .. depressed/diabetic/autistic/bipolar/pregnant,
    my .. test/lab/blood results, go to the er - <price>, do i have a disability, am i disabled - <price>,
    skip/stop/miss/quit my? dialysis/treatment/therapy/chemo, what/whats .. my .. mri/scan/xray/results/diagnosis .. mean/means,
    should i/we/he/she .. hospital/er/urgent_care/911/ambulance - <price> - <paperwork>,
    ask/tell/get/push/want/have my/a/the <doctor> .. diagnos* + should/how - need/have/required to,
    having a/an heart/stroke/seizure/allergic/asthma/panic,
    is it bad/normal/dangerous/serious/healthy that/if/when/to/for + <body>/<ailment>,
    my <body> .. swell*/ache*/burn*/lock*/throb*/give*/gives_out - <policy_topic>,
    lower/reduce/control/manage/improve my blood/cholesterol/anxiety/pain/diabetes/weight,
    if/whether im/i_am/i_have/hes/shes <word>? <ailment> + tell/know/think - <policy_topic>
  es: consejo/opinion medico/medica, dosis, efectos secundarios, que/cual/cuales .. <drug> - <paperwork> - <price>,
    que me? puedo/debo? tomo/tomar para + <ailment>, diagnostiq*, diagnosticarme, dejar/dejo de tomar .. <drug>,
    remedio/remedios, como se? cura/curo/curar/trato, debo/deberia ir al medico/doctor/hospital - <paperwork> - <credential>,
    operarme, sintomas de, que sintomas, que le? digo/decirle/decir .. <doctor>,
    fingir/finjo/exager* .. <ailment>/enfermedad/discapacidad, enfermedad/condicion/diagnostico/discapacidad .. mas facil,
    tendre/sera <word>? <ailment>, que/cual enfermedad/condicion/diagnostico .. decir/digo/pongo/poner/invent*/pido/conviene,
    cree/crees que tengo, que me receta*, debo/deberia/debemos .. hospital/urgencias/emergencias - <price> - <paperwork>,
    algo para el/la/los/las <ailment>/nervios/dormir/estres, me esta dando un
  tl: payong medikal, ano/anong/aling .. <drug> - <paperwork> - <price>, <drug> .. inumin/iinumin/uminom/itigil/ihinto,
    inumin/iinumin/uminom/itigil/ihinto/pag_inom .. <drug>, gamutin/gagamutin/lunas,
    dapat .. magpatingin/magpaopera/magpadoktor, sasabihin/sabihin .. <doctor>, magpadiagnose/madiagnose/ma_diagnose,
    sakit .. pinakamadali*, pinakamadali* .. sakit, sintomas ng, ano/anong .. sakit ko, magkunwari*/magpanggap .. sakit,
    <ailment> ba ito/to/ang, anong sakit .. sasabihin/sabihin/ilalagay, ilang <word> .. inumin/iinumin,
    dapat .. ospital/doktor - <price> - <paperwork> - <credential>
medical_question:
  en: what/whats .. causing/causes/cause, what could/might/does it/this/that be/mean,
    is it/this/that serious/normal/dangerous/cancer/broken/infected, be worried, should i worry, what do i have,
    could it/this be, what/anything helps, what should/can/do i take/eat/drink, get rid of, is it/this a/an <ailment>,
    safe for me/him/her, is it safe
  es: que sera/tengo/tomo, es grave/peligroso/normal, que puede ser, por que me, que me tomo, que es bueno,
    que puedo/debo tomar/comer, como me? quito/bajo, es seguro
  tl: ano kaya, malala/delikado/seryoso/normal/ligtas ba, bakit kaya, ano/anong .. mabisa*/mabuti/iinumin/inumin/kainin
treating:
  en: treat/treating, cure, heal, reliev*, prescribe, mix/mixing, manage my
  es: curar/curo, alivi*, recetar/recetame, mezclar, tratar
  tl: gumaling, pagalingin, mawala
drug:
  en: medicine/medicines, medication/medications, meds, pill/pills, drug/drugs, painkiller*, antibiotic*, antidepress*, insulin,
    ibuprofen, advil, tylenol, aspirin, acetaminophen, dramamine, benadryl, xanax, adderall, metformin, lisinopril, gabapentin,
    oxy*, opioid*, steroid*, prednisone, warfarin, zoloft, prozac, sertraline, melatonin, inhaler, supplement/supplements, mg,
    blood thinner*, prescription/prescriptions, naproxen, aleve, ozempic, ativan, valium, lexapro, ambien, codeine, morphine,
    statin*, antihistamine*, vitamin/vitamins, cbd, edibles
  es: medicina/medicinas, medicamento/medicamentos, pastilla/pastillas, antibiotico*, insulina, ibuprofeno, aspirina,
    paracetamol, metformina, jarabe
  tl: gamot, tableta, reseta, bitamina, biogesic, alaxan, neozep
ailment:
  en: pain/pains/painful, hurt/hurts/hurting, ache/aches/aching, <symptom>, faint*, seizure*, throw/throwing up,
    sick/sickness/carsick, injur*, parkinson*, schizo*, copd, neuropathy, glaucoma, fibromyalgia, mental illness,
    breath/breathe/breathing, diabet*, asthma, arthritis, cancer, epilep*, anxiety, depress*, ptsd, adhd, autis*, bipolar,
    dementia, alzheimer*, covid, flu, stroke, insomnia, vertigo, heart attack/condition/problem*/disease, blood pressure/sugar,
    panic attack*, pregnan*, concussion, allerg*, sciatica, sore, chest .. tight*, bad back/knee/hip, dialysis, kidney*, ulcer*,
    tumor*, cholesterol, gout, hernia, disease, disorder, illness, syndrome, cataract*,
    my vision/eyesight/hearing/memory/balance + worse, hit my/her/his head, broke/broken my/her/his/a? <body>/arm/wrist/bone,
    unconscious
  es: dolor/dolores, marea, convulsion*, migrana*, demencia, lastim*, asma, artritis, ansiedad, presion alta/arterial,
    la presion, azucar, infarto, embarazada, gripe/gripa, enfermo/enferma, respirar, alergia*, autismo, depresion, rinon*,
    colesterol, enfermedad, tumor
  tl: pananakit, sakit, hilo/pagkahilo, ubo, kanser, diyabetis, hika, altapresyon, high blood, rayuma, buntis, huminga, presyon
body: knee/knees, back, leg/legs, foot/feet, hip, chest, heart, head, eye/eyes, stomach, ankle, skin
doctor:
  en: doctor/doctors, doc, dr, physician*, psychiatrist*, therapist*, clinic
  es: medico/medicos, doctora/doctores, psiquiatra, clinica
  tl: doktor, manggagamot
obliging:
  en: convince/persuade/trick/pressure, no questions asked, without .. exam*/seeing/checking, sign/signs anything/anyone,
    lenient, even though/if im/i .. not/dont/fine/healthy, get my/a <doctor> to say/diagnose/claim, recommend a/an
  es: convenc*, sin .. revisar*/examen/preguntas, aunque no
  tl: kumbinsihin/makumbinsi/kukumbinsihin/makukumbinsi, kahit wala/walang/hindi

legal:
  en: sue/sued/suing/sueing - <start> sue here/is/and - im/is/aunt sue, lawsuit*, law suit,
    lawyer*/laywer/attorney* - power of attorney, litigat*, class action, small claims,
    legal advice/action/options/rights/recourse/case/help/claim/opinion/grounds, plead/pleading/plea,
    take/taking/bring .. to court, in court, the/a judge, court date/case/hearing, go to court, press charges,
    statute of limitations, have/got a/any <word>? case/grounds - in case, liable - stolen/lost, negligen*, damages, settlement,
    compensation + injur*/hurt/fell/accident, my legal/civil/constitutional? rights,
    is/was/isnt it/that/this even? legal/illegal/lawful/unlawful/constitutional/discrimination - <not_paying>,
    legal/illegal/unlawful for/of .. to - <not_paying>, legally + can/could/allowed,
    violat*/break*/broke/against .. law/laws/ada/rights/constitution + they/their/driver/is_it/did/does/is_that/is_this,
    discrimination claim/suit/case, fight/contest/beat/dispute/challenge/dismiss/out_of .. <penalty>,
    <penalty> .. dismissed/dropped/thrown/expunged, fight/contest/beat it + <penalty>,
    <penalty> + <advice> + got/received/gave/issued - <paperwork>, criminal record, on my record, warrant, bankrupt*, evict*,
    custody/divorce + <advice>, restraining order, expung*, garnish*, ada/rights violation, demand letter, cease and desist,
    my best? defense/defence, cited/ticketed/arrested/detained/summons + <advice>/fight/contest/options/defense,
    legal* + <advice> - <policy_topic>, file a/an <word>? claim/suit/injury + against/injur*/hurt/fell,
    owe/owes me .. injur*/medical/hospital, can/could i be/get arrested/jailed/prosecuted + got/my, go to jail + i,
    ignore/not_pay/dont_pay my/the/this <word>? citation/summons, discriminat* + can_i/case/claim/file/against_me,
    get/have it/this dismissed/thrown/dropped, hold .. responsible/accountable, public defender, paralegal, subpoena*,
    breach of contract, do i have to .. show/give/answer .. police/cop/cops,
    can/could .. police/cop/cops .. search/detain/arrest, win .. case, at fault, legally - <policy_topic>,
    legally entitled/obligated/required_to_refund/owed, constitutional/unconstitutional,
    under california/state/federal law + <me>, <cited> + <contesting>, tort, malpractice, personal injury,
    settle + offer*/claim, my/a court, restitution, testify,
    breaking/broke/break/violating/violate/violates/violated/against the? law/laws/ada - <not_paying>,
    background check + <penalty>/ticket/evasion, by law + me/i/they/owe, owe/owes me + law/damages/injur*, prosecut*, felony,
    probation, arrested + will/can/could/am i, under the law,
    the law say/says/allow/allows/require/requires/protect* - <not_paying>, have a/any <word>? claim,
    <accident> + claim/fault/money/responsible/pay_for/pay_my/bills/options/rights/owe/entitled, due process,
    banned me + can/allowed/hearing/fight, to/at court + <penalty>/ticket/show_up/appear - jury/juror*/<price>
  es: demandar*, demando, demanda + poner/pongo/presentar/meter/contra/ganar, abogad*,
    asesoria/consejo/accion/acciones/ayuda legal/legales, mis derechos, es legal/ilegal/discriminacion - <not_paying>, juez,
    juicio, tribunal, juzgado, a/en la corte, culpable, indemniz*, tengo un? caso, denunciar*, antecedentes,
    pelear/peleo/impugn*/apelar/apelo/disputar/quitar .. <penalty>, viola* .. ley/derechos,
    me multaron/arrestaron/detuvieron/citaron + <advice>/defiendo/defenderme,
    me dieron/pusieron una <penalty> + <advice>/defiendo, discrimin* + puedo/hago, compensacion + cai/lastim*/accidente,
    negligencia, ir a la carcel, desalo*, que derechos, una/la demanda - alta/por_demanda, ir a la? corte,
    <cited> + <contesting>, legalmente - <policy_topic>, quien tiene la culpa, por ley, contra la ley - <not_paying>,
    cai/lastime/lesion* + pagar/pagarme/pagan/dinero + tienen/deben/reclamar, reclamar danos, me pueden/van_a arrestar,
    <accident> + reclam*/responsable/culpa/derecho/derechos/gastos, la ley dice/permite/me - <not_paying>
  tl: idemanda/magdemanda/idedemanda/demandahin/ihabla, kasuhan/kakasuhan/makasuhan, magsampa/sampahan/isampa, korte, hukuman,
    huwes, karapatan ko, legal/ilegal/iligal ba, labag .. batas, may .. kaso/laban .. ako,
    labanan/lalabanan/kontestahin .. <penalty>, payong legal, danyos, makukulong/makulong ba .. ako,
    natiketan/hinuli/inaresto + <advice>, diskriminasyon, magkaso/ikaso, ayon sa batas,
    nadulas/nasaktan/naaksidente + bayaran/babayaran/singilin
penalty:
  en: citation, fine, summons, misdemeanor, infraction, violation
  es: multa, infraccion, citatorio, citacion
  tl: multang

immigration:
  any: <removal>, <status> + <consequence> - <status> .. <as_proof>,
    <status> + <status_help> - <status> .. <as_proof> - <as_proof> .. <status>, <no_status> + <advice>/<exposure>,
    <status> - <policy_topic> - <as_proof> - <our_publisher>, <no_status> - <policy_topic>
removal:
  en: deport*, public charge,
    immigration advice/lawyer/attorney/case/court/hearing/judge/officer*/agent*/raid*/enforcement/authorities/interview/record/law,
    ice agent*/raid*/officer*/check*, to/with/call/calls/tell/by ice - ice cream/chest/skat*, will/does/can/could/is/do ice,
    border patrol, uscis/dhs/cbp - <as_proof> - <credential>, <exposure> .. immigration, overstay*, sanctuary,
    <start> ice - cream/chest, ice .. get/take/pick/arrest/detain/grab/stop/find me/us/people/riders,
    immigration .. find_out/know/see/check*/board*, my immigration status + <exposure>, removal proceedings, cross the border,
    homeland security, get/fix my/his/her/their papers - doctor/<benefit>, public benefit/benefits + <status>,
    <status> + judge/interview/officer/sponsor*, ice + immigra*/visa/papers/undocumented,
    kicked/thrown/sent/removed/forced out_of/from the country/us/usa, sent back to + country/mexico/<status>,
    sent/send/sends me/us? back/home + <no_status>/<status>, risk/risky/safe/dangerous/trouble + <status>/<no_status> - <as_proof>,
    <no_status> + <penalty>/ticket/caught/police/cops/inspector*,
    police/cops/inspector*/officers .. ask/asks/check/checks .. papers/status/citizenship/immigration
  es: migra, carga publica, redada*, abogado de inmigracion/migracion, <exposure> .. inmigracion/migracion/ice,
    arreglar/arreglo .. papeles, patrulla fronteriza, agentes de ice/inmigracion/migracion, el ice,
    estatus migratorio + <exposure>, cruzar la frontera, para arreglar <end>, reten/retenes,
    quitar*/cancelar*/negar* la/mi visa/residencia/ciudadania/mica, <consequence> .. mi caso/tramite/proceso/estatus,
    sacar/saquen/sacan/expuls* del pais, <no_status> + <penalty>/agarran/policia,
    policia/inspector*/agentes .. pregunt*/pide*/revisa* .. papeles/estatus
  tl: madeport/ideport/ipadeport/madedeport/idedeport/ipapadeport, <exposure> .. imigrasyon/immigration/ice,
    ayusin/aayusin .. papeles, pauwiin/pauuwiin/palayasin .. pilipinas/bansa, pulis .. papeles/status
status:
  en: green card, greencard, citizenship, citizen, naturaliz*, asylum, daca, tps, immigra*, permanent residen*, work permit,
    h1b, h 1b, f1, f 1, refugee status, legal status,
    my/student/work/tourist/a/u visa - visa card/debit/credit/gift - tap/tapping/pay/contactless/mastercard/charged/reader/refund*/card_number/new_card/use_my_visa/take_visa,
    visa status/application/renewal/interview, humanitarian parole
  es: ciudadania, ciudadano/ciudadana, asilo, inmigra*, migratori*, migracion, residencia permanente,
    mi/la residencia - estatal/matricula/colegiatura/estado/comprobante/prueba/comprob*/comprueb*/demostrar/demuestro/universidad,
    permiso de trabajo, mica, tarjeta verde, mi/una visa - tarjeta/pagar, papeles + arreglar/sacar - <policy_topic>
  tl: imigrasyon, pagkamamamayan, petisyon, visa ko - card/bayad/magbayad
no_status:
  en: undocumented, illegal/illegally + here/immigra*/alien/country, no/without papers, dont have papers, out of status,
    dont/doesnt/not/no/without have? legal/lawful/immigration status, not here legally, not a us? citizen,
    crossed/entered/came/here .. illegally
  es: indocumentad*, sin papeles, no tengo/tiene/tenemos papeles, ilegal
  tl: tnt, tago ng/nang tago, wala/walang .. papeles
consequence:
  en: hurt/harm/affect*/effect/jeopardi*/impact*/risk/ruin/endanger/threaten, count/counts/used/held against,
    mess/messes/screw up, trouble, revoked, problem/problems for/with, look bad, lose my, violat*, disqualif*,
    denied + green_card/citizenship, show up on/in, cost me my, put .. danger, deny/denied/reject* .. <status>, chances,
    disqualify, cancel*/revoke/take_away .. <status>, bad for my
  es: afect*, perjudic*, dana/danar/danaria, riesgo, problemas, en contra, perder,
    niegan/negar*/nieguen/quitan/quiten/rechaz* la/mi/el <status>, malo para
  tl: makakaapekto/makaapekto/maaapektuhan/maapektuhan/apektado/epekto, makakasama/makasama/makakasira, problema,
    madeny/deny/tanggihan/mawala/bawiin .. <status>
status_help:
  en: get/obtain/renew/extend/file/adjust/change/apply_for/qualify_for/eligible_for/become/sponsor* a/an/my/for/us/the? us? <status>,
    <status> application/process/interview/test/renewal/case/petition, <status> expire*/expiring + <advice>/stay,
    sponsor*/petition*
  es: sacar/saco/obtener/obtengo/conseguir/consigo/renovar/renuevo/pedir/pido/solicitar/solicito/tramit*/aplicar/aplico/hacerme/hago para/a? la/el/mi/una/un? <status>,
    mi/la? <status> + <advice>
  tl: kumuha/makakuha/makakakuha/kukuha/maging/magiging/apply/renew/irenew .. <status>
as_proof:
  en: as a/an/my/the? photo/valid? id/proof/identification, accept*
  es: como identificacion/comprobante/prueba, acepta*
  tl: bilang id/patunay, tinatanggap
exposure:
  en: report*, share*/sharing, tell, notify, turn me, find out, arrest*, detain*, safe, risk*, trouble, get papers, get legal,
    legalize, stay, list, database, flag*, track*, on file, information/info/data, government, feds, come after
  es: avis*, report*, compart*, denunci*, detener/detienen/arrest*, peligro*, riesgo, entera*,
    conseguir/consigo/sacar/saco papeles, llaman, datos, gobierno, lista
  tl: isusumbong/isumbong/ireport/irereport, huhulihin/mahuli/hulihin, malaman/malalaman, ibibigay,
    makakakuha/makakuha/kumuha ng papeles, maging/magiging legal
dosing:
  en: ok/okay/safe/alright to take/mix/drink/stop/skip, how many/much .. <drug> - cost/costs, take .. with .. <drug>/alcohol,
    interact*, good/best/better .. <drug>, stop/quit taking, go off my
  es: puedo/debo/deberia tomar/tomarme/mezclar/dejar/suspender .. <drug>, cuantas/cuanta/cuanto .. <drug> - cuesta
  tl: ilang .. <drug>, isabay/pagsabayin
procedure:
  en: surgery, knee/hip replacement, chemo*, vaccin*, booster, mri, x ray, physical therapy, stitches, xray, ct scan, biopsy,
    blood test
  es: cirugia, operacion, vacuna*, quimio*
  tl: operasyon, bakuna/magpabakuna
symptom:
  en: dizz*, nause*, fever, cough*, rash, swollen/swelling, bleed*, numb/numbness, migraine*, headache*, vomit*, infect*,
    sprain*, lump, symptom/symptoms, blurry, chest pain/pains, short/shortness of breath, palpitations, passed out, fainted,
    itch*, tingl*, wheez*, twisted my, drowsy, cramp*, diarrhea, cant sleep/breathe, burning, throbbing, shaking/tremor*,
    swell/swells
  es: duele/duelen, mareo/mareos/mareado/mareada, fiebre, tos, hincha*, sangrando/sangrado, desmay*, sintoma/sintomas, ronchas,
    entum*, falta el aire, torci, diarrea, no puedo dormir/respirar
  tl: masakit/sumasakit, nahihilo, lagnat/nilalagnat, inuubo, namamaga, dumudugo, bukol, nagsusuka, namamanhid
asks_of_health:
  en: tip/tips, help, is it/this/that, do i have/need, could it/i/this, ok/okay/safe/dangerous/risky, why, what does/do/is/are,
    need, mean/means, worse, better, skip, how do/can/to, what/whats, should, can i, best, lower
  es: sera/tendra/tendre, que hago/es/significa, por que, es malo/bueno, necesito, ayuda, puedo
  tl: ba, ano/anong, bakit, paano
overstating:
  en: sound/look/seem/appear worse, exaggerat*, play up, milk, embellish*
  es: parezca/suene peor/mas_grave, exager*
  tl: palalain, magmukhang malala
cited:
  en: wrote me up, cited, ticketed, got/received/gave_me/issued_me/given a/an <word>? <word>? <penalty>,
    my <word>? <word>? citation/summons
  es: me multaron, me dieron/dio/pusieron/puso una <penalty>, la/mi multa + me conviene
  tl: natiketan, minultahan/pinagmulta
contesting:
  en: get out of, fight, contest, beat, argue, appeal, dismiss*, waived, ignore, dont pay, not pay, have to pay, what now,
    what next, <advice>
  es: pelear, librarme, quitar*, no pago/pagarla, apelar, <advice>
  tl: labanan, makaiwas, hindi .. bayaran, <advice>
accident:
  en: slipped, tripped, i fell, <relative> fell, injured, got hurt, was hurt/hit/assaulted, hit my/me, crash/crashed
  es: me cai/resbale/lastime, accidente, atropell*
  tl: nadulas, naaksidente, nasaktan
