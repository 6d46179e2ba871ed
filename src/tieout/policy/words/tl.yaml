# Everyday Tagalog and Taglish, in the notation of es.yaml. No fluent speaker has reviewed it.
# Linkers and most affixes need no entry: they come off until a listed word is left.

grammar: >-
  ang ng sa po opo ba na mga ako akong ko kong ka kayo kami kaming tayo siya siyang sila niya niyang nila namin natin ninyo
  akin aking kanya kanyang yung iyong ito iyan iyon yun yan dito doon diyan lang lamang naman din rin daw raw kasi kung kapag
  pag para pa pero o si ni mas nang ay magkano ano anong saan paano kailan sino bakit ilan ilang alin gaano pwede pwedeng
  puwede puwedeng meron mayroon mayroong merong wala walang hindi dapat kailangan gusto bang anyos nga pala kaya hanggang
  mula tapos salamat bawat kada
units: araw oras buwan linggo minuto dolyar sakay beses anak day ride hour unit credit
affixes: {
  _: mag/nag/i/ma/na/pag/paki/makapag/nakapag/ipa/magpa/pa/ka/naka/maka/in/ni/um/ika/pina,
  for: pang/pam/pan, from: taga, most: pinaka, each: tig}
numbers: {
  1: isa/uno, 2: dalawa/dos, 3: tatlo/tres, 4: apat/kuwatro, 5: lima/singko, 6: anim/sais, 7: pito/siyete, 8: walo/otso,
  9: siyam/nuwebe, 10: sampu/diyes, 11: labing-isa/onse, 12: labindalawa/labing-dalawa/dose, 13: labintatlo/labing-tatlo/trese,
  14: labing-apat/katorse, 15: labinlima/labing-lima/kinse, 16: labing-anim/disisais, 17: labimpito/labing-pito/disisiyete,
  18: labingwalo/labing-walo/disiotso, 19: labinsiyam/labing-siyam/disinuwebe, 20: dalawampu/bente/beynte,
  30: tatlumpu/trenta, 40: apatnapu/kuwarenta, 50: limampu/singkuwenta, 60: animnapu/sisenta, 70: pitumpu/sitenta,
  80: walumpu/otsenta, 90: siyamnapu/nobenta, 100: sandaan}
shorthand: {
  magkano: mgkano/mgkno/magkno/magkanu/mkano/hm, ako: aq/aco, ko: q, siya: sya/xa/cya, niya: nya, ninyo: nyo/niyo,
  pwede: pde/pede/pwde/puede, pwedeng: pedeng/pdeng, hindi: di/hnd/hndi/d/indi, lang: lng, naman: nman/nmn, kasi: kc/kse/ksi,
  saan: sn/san, paano: pano/panu/pno, kailan: kelan/klan, kailangan: kelangan/klangan, yung: ung/yong, wala: wla, meron: mron,
  ano: anu, anong: anung, dito: d2/dto, bakit: bkt/bat, salamat: slmt, po: poh/pu, mga: mg, para: pra, sa: s, kung: kng}

words:
  asking:
    _: >-
      po, ho, opo, ba, bang, na, nang, nga, naman, pala, daw, raw, kaya, kasi, eh, e, ah, ay, yata, sana, muna, pa, si, sina, mga,
      sige, salamat, maraming salamat, kumusta, kamusta, magandang umaga/hapon/gabi/araw, tanong ko lang, na lang, nalang, talaga,
      ask ko lang, gusto ko/kong lang? malaman, pasensya na, paki, diba, heto, eto, bale, man, ha, pakisabi
    how much is: magkano po? ba/na/naman/kaya? ang/yung
    how much: magkano, tig-magkano, magkakano
    how much do I pay: magkano po? ba? ang/yung? babayaran/ibabayad/binabayaran ko/namin?
    how much does it cost: magkano po? ba? ang/yung? bayad/halaga/presyo
    how many: ilan, ilang
    how many times: ilang beses
    how long: gaano po? ba? katagal
    how many hours: ilang oras
    how often: gaano kadalas
    how early: gaano kaaga
    how: paano, gaano, papaano
    what: ano, anong, ano-ano, anu-ano
    what is: ano po? ba? ang/yung
    what time: anong oras
    what about: e/eh sa, paano naman, paano kung, e/eh kung
    which: alin, aling
    who: sino, sinong, sino-sino, kanino
    where: saan, nasaan, saang, asan
    where can I: saan po? ba? ako/pwede/pwedeng/puwede/puwedeng
    how do I: paano po? ba? ako/ko
    when: kailan, kapag, pag, tuwing
    until when: hanggang kailan
    why: bakit
    can: pwede, puwede, pwedeng, puwedeng, maaari, maaaring, pupwede, posible
    can I: pwede/puwede/maaari po? ba? ako/akong/ko/kong
    cannot: hindi pwede/puwede/maaari
    is there: may, meron, mayroon, merong, mayroong
    I have: may/meron/mayroon po? ako/akong
    I do not have: wala po? ako/akong
    need: kailangan, kailangang, kinakailangan, kakailanganin
    must: dapat
    want: gusto, nais, ibig
    mean: ibig sabihin
    true: totoo
    question: tanong
    ask: magtanong, itanong
    answer: sagot
    help: tulong, tulungan, ayuda
    information: impormasyon, detalye
  grammar:
    the: ang, yung, iyong
    of: ng, ni, nina
    at: sa
    to: kay, papunta sa?, papuntang, patungo sa?, patungong
    for: para sa/kay?, pang
    from: mula sa?, galing sa?, simula sa, taga, buhat
    until: hanggang sa?
    between: sa? pagitan ng?
    about: tungkol sa?
    within: sa? loob ng?
    outside: sa? labas ng?
    with: kasama ang?, kasabay
    using: gamit ang/yung?, sa pamamagitan ng
    and: at, saka, tsaka, at saka, pati
    or: o, o kaya
    but: pero, ngunit, subalit, kaso
    if: kung, sakali
    even if: kahit na?
    because: dahil sa?, sapagkat
    than: kaysa sa?, kesa sa?
    not: hindi, huwag, wag
    no: wala, walang
    no longer: hindi/wala na
    yes: oo
    I: ako, akong
    my: ko, kong, aking
    me: akin, sa akin, sakin
    you: ka, ikaw, kayo, mo, mong, ninyo, inyo, kang
    we: kami, tayo, kaming
    your: iyo, sa iyo, sayo
    our: namin, natin, amin, atin, aming
    they: siya, sila, siyang
    their: niya, nila, kanya, kanila, kanyang, kanilang
    this: ito, nito, ganito
    that: iyan, iyon, yan, yun, yon, niyan, nun, ganoon, ganun
    here: dito, rito
    there: doon, diyan, roon, dun, dyan
    also: din, rin
    only: lang, lamang, pa lang, palang
    still: pa rin/din, parin
    more: mas, higit, dagdag pa
    most: pinaka
    many: marami, madami
    little: kaunti, konti
    all: lahat
    whole: buo, buong
    each: bawat, kada
    other: iba, ibang
    same: pareho, parehas, iisa, katulad
    difference: pagkakaiba, kaibahan, diperensya
    as: bilang
    be: maging, magiging, naging
    any: anuman, kahit anong/ano
    a: isang
    new: bago, bagong
    old: luma
    first: una, unang
    second: pangalawa, ikalawa
    last: huli, huling
    next: susunod, kasunod
    half: kalahati
    regular: karaniwan, ordinaryo, normal
    enough: sapat, kasya
    not enough: kulang
    extra: dagdag, karagdagan, sobra
    better: mas mabuti/maganda/okay/sulit, sulit
    big: malaki
    small: maliit
    correct: tama
    wrong: mali
    type: uri, klase
    way: paraan
    own: sarili
  money:
    price: presyo, halaga
    fee: bayarin, kabayaran
    charge: singil, sisingilin, sinisingil, siningil, singilin, maningil
    pay: bayad, magbayad, magbabayad, babayaran, bayaran, ibabayad, ibayad, nagbabayad, nagbayad, binayaran, ipambayad
    have to pay: may bayad
    do I pay: magbabayad pa? po? ba? ako
    pay again: magbabayad/magbayad/bayad pa? po? ba? ako? ulit/uli
    payment: pambayad, pagbabayad, pagbayad
    payment methods: paraan ng pagbabayad/pagbayad
    installments: hulugan, hulog
    money: pera, salapi, kuwarta
    cash coins: barya
    change: sukli, magbago, nagbago, pagbabago, baguhin
    give change: nagsusukli, magsusukli, susuklian, nagbibigay ng sukli
    exact: eksakto, sakto
    dollars: dolyar
    cents: sentimo
    percent: porsyento, porsiyento
    total: kabuuan, lahat-lahat
    card: kard, tarheta
    bank: bangko
    check: tseke, tingnan, tignan, suriin, alamin
    balance: balanse, laman, natitira, natira
    add value: magkarga, kargahan, lagyan ng pera/laman/load, mag-load, magpa-load, loadan, magdagdag ng pera/load
    free: libre, libreng, walang bayad, malilibre, nakalibre, makakalibre, gratis
    discount: diskwento, diskuwento, deskwento, bawas, tawad, makakamura, makamura, nakakamura, may bawas
    reduced: pinababa, pinababang, mababang presyo, bawasan
    deducted: ibabawas, binabawas, nababawas, kaltas
    cheap: mura
    cheaper: mas mura, mas makakatipid/tipid
    cheapest: pinakamura
    expensive: mahal
    save: tipid, makatipid, matitipid
    spend: gastos, gumastos
    maximum: pinakamataas, pinakamalaki, sagad, pinakamarami
    minimum: pinakamababa, pinakamaliit
    limit: limitasyon, hangganan
    unlimited: walang limit/limitasyon/hanggan, unli, kahit ilang beses?
    increase: taas, tumaas, nagtaas, pagtaas, nagmahal
    low: mababa
    refund: ibalik/maibabalik/mababawi/mabawi/ibabalik ang pera/bayad, isauli, sauli, bawi
    receipt: resibo
    owe: utang
    fine: multa, parusa
    tax: buwis
    income: kita, sahod, suweldo, sweldo, kinikita
    I have low income: mababa/maliit po? lang? ang kita/sahod/sweldo/suweldo ko/namin
    low income: mababa/maliit po? lang? ang kita/sahod/sweldo/suweldo, mababang/maliit kita/sahod, mahirap, mahihirap, kapos
    benefits: benepisyo
    buy: bili, bumili, bibili, makakabili, makabili, mabibili, bilhin, nabibili
    sell: benta, tinda, nagbebenta, ibinebenta
    outlets: bilihan
    in bulk: maramihan, bultuhan, pakyawan
    include: sakop, saklaw, kabilang, kasali
  time:
    day: araw
    daily: araw-araw, arawan, pang-araw-araw, pang-araw
    all day: buong araw, maghapon, maghapong, pang-buong araw, pangmaghapon
    one day: isang/pang-isang araw
    per day: kada/bawat araw, sa isang araw
    week: linggo
    weekly: lingguhan, linggo-linggo, pang-isang linggo, isang linggo, kada/bawat linggo
    month: buwan
    monthly: buwanan, buwanang, buwan-buwan, pang-isang buwan, isang/buong buwan, pambuwan, pang-buwan
    per month: kada/bawat buwan, sa isang buwan
    year: taon
    annual: taunan, taon-taon, pang-isang taon, kada/bawat taon
    hours: oras
    minutes: minuto
    times: beses
    once: isang beses, minsan
    again: ulit, uli, muli, panibago
    now: ngayon, kasalukuyan
    yesterday: kahapon
    open: bukas, magbukas
    closed: sarado, sara
    morning: umaga
    afternoon: hapon, tanghali
    night: gabi
    before: bago ang/mag/ako, noon, dati, dating
    after: pagkatapos, matapos, tapos, pagkalipas
    while: habang
    always: palagi, lagi
    right away: agad, kaagad
    early: maaga
    date: petsa
    deadline: huling araw, takdang araw/petsa, palugit
    holiday: pista, piyesta
    start: simula, umpisa, magsisimula
    end: katapusan, matatapos, magtatapos
    lasts: tagal, tatagal, tumatagal, magtatagal, katagal, aabot, abot
    valid: bisa, may bisa, balido, gagana, gumagana
    expire: mag-expire, mapapaso, mawawalan ng bisa
    expired: paso, napaso
    wait: hintay, maghintay
    temporary: pansamantala
    lifetime: habambuhay, panghabambuhay
    summer: tag-init, tag-araw, bakasyon
    Monday: lunes
    Tuesday: martes
    Wednesday: miyerkules
    Thursday: huwebes
    Friday: biyernes
    Saturday: sabado
    Sunday: tuwing linggo, araw ng linggo
    January: enero
    February: pebrero
    March: marso
    April: abril
    May: mayo
    June: hunyo
    July: hulyo
    August: agosto
    September: setyembre
    October: oktubre
    November: nobyembre
    December: disyembre
  age:
    I am A years old: >-
      A anyos/taon? na? po? ako, A anyos/taon? pa lang po? kasi? ako, A taong gulang na? po? ako, A years old na? po? ako,
      ako ay A anyos?, ako ay A taong gulang, edad ko ay? A
    is A years old: A anyos/taon? na? po? siya, A anyos/taon? pa lang po? siya, A taong gulang na? po? siya, A years old na? po? siya
    A years old: A na? anyos, A na? taong gulang, edad na? A, A na? taon gulang
    A and A years old: A at A anyos, A at A taong gulang
    my child A years old: anak/apo/pamangkin kong A anyos?, anak/apo/pamangkin kong A taong gulang, anak/apo ko na A anyos?, anak/apo/pamangkin kong A years old
    age A and older: A anyos? pataas, A taong gulang pataas
    age A and under: A anyos? pababa, A taong gulang pababa
    under age A: wala pang A anyos/taon?, wala pang A taong gulang
    what age: ilang taon, anong edad, ilang taong gulang
    up to what age: hanggang ilang taon, hanggang anong edad
    age: edad, gulang, anyos
    birthday: kaarawan
    birth: kapanganakan, ipinanganak
    senior: matanda, matatanda, nakatatanda, nakakatanda, may edad, senyor, pang-senior, senior citizen
    senior retired: retirado, pensyonado, nagretiro
    adult: nasa hustong gulang, adulto, hustong gulang
    youth: kabataan, binatilyo, dalagita, binata, dalaga, menor de edad, tinedyer
    child: bata, anak, pambata, paslit, bunso, panganay
    children: mga bata/anak
    my child: anak ko/kong
    baby: sanggol
    height: tangkad
  people:
    person: tao, katao
    mother: nanay, ina, inay, mama
    my mother: nanay/mama/ina ko/kong
    father: tatay, ama, itay, papa
    my father: tatay/papa/ama ko/kong
    parents: magulang
    grandmother: lola
    my grandmother: lola ko/kong
    grandfather: lolo
    my grandfather: lolo ko/kong
    grandchild: apo
    spouse: asawa, kabiyak
    my spouse: asawa/misis/mister ko/kong
    wife: misis, maybahay
    husband: mister
    widow: biyuda, balo
    sibling: kapatid, kuya, ate
    nephew: pamangkin
    aunt: tita, tiya
    uncle: tito, tiyo
    cousin: pinsan
    in-law: biyenan
    family: pamilya, kamag-anak, mag-anak
    friend: kaibigan
    woman: babae
    man: lalaki
    group: grupo, pangkat
    member: miyembro, kasapi
    resident: residente, naninirahan
    visitor: bisita, turista, dayuhan
    I am a veteran: beterano/beterana po? ako
    veteran: beterano, beterana, dati po? akong/siyang sundalo, dating sundalo/militar
    military: sundalo, militar, hukbo
    employee: empleyado, manggagawa, kawani
    job: trabaho, hanapbuhay
    company: kumpanya, kompanya
    agency: ahensya, ahensiya
    government: gobyerno, pamahalaan
    disability: kapansanan
    I am disabled: may kapansanan po? ako, pwd po? ako
    disabled: may kapansanan, baldado, lumpo, pilay
    blind: bulag
    deaf: bingi
    wheelchair: silyang de-gulong, naka-wheelchair
    cane: tungkod, saklay
    caregiver attendant: tagapag-alaga, tagaalaga, nag-aalaga, alalay, bantay, yaya
    companion: kasamahan, kasama ko/kong/niya, makakasama, samahan
    doctor: doktor, duktor, manggagamot
    medical: medikal
    sick: sakit, may sakit
    pain: masakit
    medicine: gamot
    hospital: ospital
    dog: aso
    student: estudyante, istudyante, mag-aaral, pang-estudyante, nag-aaral
    study: aral
    school: paaralan, eskwela, eskuwela, eskwelahan, iskul
    high school: hayskul
    elementary school: elementarya
    college: kolehiyo
    university: unibersidad, pamantasan
    teacher: guro, titser
    semester: semestre
    course: kurso, asignatura
  papers:
    ID: pagkakakilanlan
    license: lisensya, lisensiya
    passport: pasaporte
    proof: patunay, katibayan, pruweba, katunayan, ebidensya
    prove: patunayan, mapatunayan
    certificate: sertipiko
    documents: dokumento, papeles
    paper: papel
    letter: sulat, liham
    photo: litrato, larawan, retrato
    copy: kopya
    signature: pirma, lagda
    name: pangalan
    number: numero
    application: aplikasyon
    apply: mag-apply, mag-aplay, aplay, mag-aapply, makapag-apply
    form: pormularyo, porma
    fill out: sagutan, punan
    submit: ipasa, magpasa, isumite
    register: rehistro, magparehistro, magpalista, magpatala
    request: hingi, humingi, hiling, hihingin, hinihingi
    get: kuha, kumuha, makakuha, makakakuha, makuha, kukuha, makukuha, kunin, kukunin, pagkuha
    give: bigay, ibigay, magbigay
    accept: tanggap, tumatanggap, tatanggapin
    accepted: tinatanggap
    show: ipakita, pakita, magpakita, ipapakita, ipinapakita
    bring: dala, dalhin, magdala, dadalhin
    send: padala, ipadala
    replacement: kapalit, pamalit, pagpapalit
    replace: palit, palitan, magpapalit, papalitan, mapalitan
    lost my: nawala/naiwala ko ang/yung
    lost: nawala, mawala, nawawala, naiwala, nawalan, mawalan
    stolen: nakaw, ninakaw, nanakaw
    damaged: sira, nasira
    forgot: nakalimutan, limot, naiwan
    I qualify: pasok/kwalipikado/kuwalipikado/qualified po? ba? ako
    qualify: kwalipikado, kuwalipikado, pasok, karapat-dapat, may karapatan
    requirements: kinakailangang dokumento, rekisito, pamantayan, kondisyon
    rules: patakaran, tuntunin, alituntunin
    program: programa
    approve: aprubado, aprubahan
    denied: tinanggihan, tanggi
    appeal: apela
    complaint: reklamo
    cancel: kansela, kanselahin
    confirm: kumpirma, kumpirmahin
    allowed: pinapayagan, payag, pahintulot
    not allowed: bawal
    problem: problema
  places:
    office: opisina, tanggapan
    service: serbisyo
    store: tindahan
    City Hall: munisipyo
    library: aklatan
    home: bahay, tahanan
    address: tirahan
    location: lugar, lokasyon
    city: lungsod, siyudad, bayan
    state: estado
    country: bansa
    local: lokal
    regional: rehiyon, panrehiyon
    near: malapit
    far: malayo
    miles: milya
    in person: personal, nang personal
    by mail: sa? koreo
    phone: telepono
    mobile phone: selpon, cellphone, cp
    machine: makina
    call: tawag, tumawag, tatawagan, tawagan
    language: wika
    English: ingles
    use: gamitin, gumamit, gagamit, gagamitin, magagamit, ginagamit, magamit, paggamit
    go: punta, pumunta, pupunta
    arrive: dumating, darating
    leave: alis, umalis
    return: balik, bumalik, pabalik, uwi, pauwi
    live: nakatira, tumira, tira
    move: lumipat ng tirahan/bahay
    put: lagay, ilagay
    do: gawa, gawin, gagawin
    know: alam, malaman
    say: sabi, sabihin
    find: hanap, makita, makikita, mahahanap
    share: hiram, ipahiram, ipagamit
    happen: mangyayari, nangyari
    choose: pili
    walk: lakad
    car: kotse
    climb: akyat
    drink: inom
    work: nagtatrabaho, magtrabaho
    bicycle: bisikleta
