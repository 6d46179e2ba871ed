# Everyday Spanish, as spoken in Mexico, Central America and California. No fluent speaker has reviewed it.
# A line is `English: its Spanish phrases`. In a phrase, a/b is either word, a? may be left out, N is any figure
# and A a figure that can be an age. `_` drops the phrase. Accents, plurals and most verb endings need no entry.

# Words that show a sentence to be Spanish.
grammar: >-
  el la los las lo le les un una unos unas del al de en y que quien quienes cual cuales cuanto cuanta cuantos cuantas como
  cuando donde adonde por para pa porque con sin pero si o ni mi mis tu tus su sus yo ella ellos ellas usted ustedes
  nosotros nos se te es soy somos eres esta este esto estos estas ese esa eso esos esas estoy estan hay tengo tiene tienen
  tenemos puedo puede pueden podemos quiero necesito cuesta cuestan vale cobran pago desde hasta entre sobre tambien ya
  muy mas menos todo toda todos todas otro otra cada aqui entonces pues anos anitos hola gracias ustedes debo
# What is counted, so that the figure before it is no age. Plurals are taken to be so.
units: dia hora mes semana minuto dolar viaje por de hijo hija vez credito unidad clase
affixes: {pre: pre, former: ex}
numbers: {
  0: cero, 1: uno, 2: dos, 3: tres, 4: cuatro, 5: cinco, 6: seis, 7: siete, 8: ocho, 9: nueve, 10: diez, 11: once, 12: doce,
  13: trece, 14: catorce, 15: quince, 16: dieciseis, 17: diecisiete, 18: dieciocho, 19: diecinueve, 20: veinte,
  21: veintiuno/veintiun/veintiuna, 22: veintidos, 23: veintitres, 24: veinticuatro, 25: veinticinco, 26: veintiseis,
  27: veintisiete, 28: veintiocho, 29: veintinueve, 30: treinta, 31: treintaiuno/treintaiun, 40: cuarenta, 50: cincuenta,
  60: sesenta, 70: setenta, 80: ochenta, 90: noventa, 100: cien/ciento, 200: doscientos, 500: quinientos, 1000: mil}
shorthand: {
  que: q/k/ke/qe, porque: xq/pq/pk/xk/porq/xque, por: x, de: d, para: pa/pra, para el: pal, tambien: tb/tmb/tbn/tambn,
  cuanto: cnto/cto/qto/cuant/kuanto/cuato/cunto, por favor: porfa/xfa/porfavor/porfis/xfavor, donde: dnd/onde/dond,
  cuando: cdo/cndo, esta: ta, estoy: toy, tengo: tngo, usted: ud/uste, ustedes: uds, gracias: grax/grcs, como: cm,
  bien: bn, mensaje: msj, telefono: tel, celular: cel, dolares: dlls/dls/dll, horas: hrs, informacion: inf, hay: ai/ay/ahy,
  tercera: 3ra/3era/3a, primera: 1ra/1era, segunda: 2da, nada mas: namas, senora: sra, senor: sr, aproximadamente: aprox}

words:
  asking:
    _: >-
      se, le, les, lo, te, pues, oiga, oye, disculpe, disculpa, perdon, hola, buenas, buenos/buen dias/dia, buenas tardes/noches,
      gracias, muchas gracias, por favor, andele, orale, bueno, fijese que?, mire, o sea, una pregunta, una duda,
      una consulta, quisiera/quiero/queria/necesito saber, me gustaria saber, me puede/puedes/podria/pueden decir, sabe usted,
      usted sabe, alguien sabe, saludos, es que, acaso, verdad, mas o menos, aproximadamente, por casualidad, de casualidad
    how much does it cost: >-
      cuanto me/le/nos/les? cuesta/cuestan/vale/valen/sale/salen/costaria/costara/saldria/costaba,
      en/a cuanto me/le/nos? sale/salen/esta/estan/queda/anda/saldria, a como esta/estan/sale/salen/es/son/dan/cuesta,
      cuanto me/le/nos? va a costar/salir, que precio/costo tiene/tienen, que cuesta/vale
    how much is: cuanto es/son/seria/sera, de cuanto es/son, cuanto viene siendo
    how much do they charge: >-
      cuanto me/le/nos/les/te/se? cobra/cobran/cobrarian/cobraran/descuentan/quitan, cuanto me/le/nos? van a cobrar,
      cuanto estan/esta cobrando
    how much do I pay: >-
      cuanto pago/pagaria/pagare/pagamos, cuanto tengo/tendria/tenemos/hay que pagar, cuanto debo/debemos de? pagar,
      cuanto me/nos toca pagar?, cuanto voy/vamos a pagar, cuanto se paga
    how much to pay: cuanto paga/pagan/pagara, que paga/pagan, cuanto tiene/tienen que pagar, cuanto le/les toca pagar?
    how much: cuanto, cuanta, a como, que tanto, cuanto dinero
    how many: cuantos, cuantas
    how many times: cuantas veces
    how often: cada cuanto tiempo?, cada cuando, con que frecuencia, que tan seguido
    how long: por/en/durante? cuanto tiempo, que tanto tiempo
    how long does it last: cuanto tiempo? me/le? dura/duran, que vigencia/duracion tiene
    how long is it valid: por? cuanto tiempo me/le? sirve/sirven, por? cuanto tiempo vale, por? cuanto tiempo es valido/bueno, hasta cuando sirve/vale
    how long does it take: cuanto tiempo? se/me? tarda/tardan/demora/demoran, cuanto tiempo toma/lleva, en cuanto tiempo llega
    how far in advance: con cuanta anticipacion/antelacion, con cuanto tiempo de anticipacion, cuanto tiempo antes
    how: como, de que manera/forma, que tan
    how do I: como puedo/podemos, como le? hago para, que hago para, que tengo que hacer para
    how does it work: como funciona/funcionan/trabaja
    what do I do: que hago, que puedo/debo hacer, que tengo que hacer, como le hago
    what happens if: que pasa/sucede/ocurre si
    what is: que es, cual es, cual seria
    what are: que son, cuales son
    what do I need: que necesito/ocupo/necesitamos, que se necesita/ocupa/requiere, que me? piden, que hace falta
    what do I need to bring: que tengo que llevar/traer/presentar, que debo llevar/traer/presentar, que llevo
    what: que
    which: cual, cuales
    who: quien, quienes, a quien/quienes
    whose: cuyo, cuya
    where: donde, adonde, en/a donde, en que lugar/parte
    where can I: en? donde puedo/podemos, en? donde se puede/pueden
    where is: donde esta/queda/estan/quedan, donde se encuentra/ubica
    when: cuando, para cuando
    until when: hasta cuando, hasta que fecha/dia
    since when: desde cuando, a partir de cuando
    what time: a? que hora/horas
    until what time: hasta que hora/horas
    why: por que razon/motivo?
    because: porque, ya que, debido a, puesto que
    can I: puedo, podria, podre, se puede/pueden, es posible, me dejan/permiten
    can we: podemos
    can: puede, pueden, puedes, poder, pueda, puedan, podra, podran, podrian, pude, pudo
    cannot: no puedo/puede/pueden/podemos/pude, no se puede
    is there: hay, existe, existen, habra, haya, habia
    there is no: no hay
    do I have to: tengo/tenemos/tendria/tendre que, hay que, debo de?, debemos, se tiene que
    I get: me toca/dan
    must: tiene/tienen/tendra que, debe, deben, deber, debera, deberia
    I need: necesito, ocupo, necesitamos, ocupamos, me hace falta
    need: necesitar, ocupar, hace/hacen/haga falta, necesidad, se necesita/ocupa
    not needed: no hace falta, no es necesario
    required: necesario, obligatorio, requerido, se requiere, a fuerza/fuerzas, forzoso, obligacion, indispensable
    require: requerir, requiere, exigir, piden, exige
    I want: quiero, quisiera, queremos, me gustaria, deseo, queria
    want: querer, quiere, quieren, quiera, desear
    tell me: digame/dime que? si?, diganme, me dice/dices, expliqueme, explicame
    mean: significar, significa, quiere decir
    is it true that: es cierto/verdad que
    my name is: me llamo
    I heard that: me dijeron/contaron que, dicen que, escuche/oi que
    what about: y que tal, que tal, que hay de, y que hay de
    is it better: me? conviene, vale la pena, es mejor
    question: pregunta, duda, consulta
    ask: preguntar, consultar
    answer: respuesta, responder, contestar
    information: informacion, informes, datos, detalles
    help: ayuda, ayudar, apoyo, auxilio, ayudame, ayudeme
  grammar:
    the: el, la, los, las
    a: un, una
    some: unos, unas, algunos, algunas
    any: algun, alguna, alguno, cualquier, cualquiera
    of: de
    of the: del
    to: a, hacia, rumbo a
    to the: al
    in: en
    within: dentro de/del?
    inside: adentro
    outside: fuera de/del?, afuera
    for: para, por
    for me: para mi mismo/misma
    so that: para que
    with: con, mediante, junto con
    with me: conmigo
    without: sin
    and: y, e, asi como
    or: o, u, o bien
    nor: ni, tampoco
    but: pero, sino, sin embargo
    although: aunque, aun si/cuando
    if: si, en caso de que?, siempre que, siempre y cuando
    not: no
    no: ningun, ninguna, ninguno
    from: desde, a partir de/del
    until: hasta
    between: entre
    about: sobre, acerca de, respecto a
    according to: segun, de acuerdo con/a
    against: contra
    under: bajo, debajo de?
    through: a traves de, por medio de
    instead of: en vez/lugar de
    except: excepto, salvo, a menos que
    unlike: al contrario que?, a diferencia de
    I: yo
    me: me, a mi me
    my: mi, mis, mio, mia
    we: nosotros, nosotras
    us: nos
    our: nuestro, nuestra
    you: usted, ustedes, vos, ti
    your: tu, tus
    she: ella
    they: ellos, ellas
    their: su, sus, suyo
    own: propio, propia
    this: este, esto, ello
    these: estos, estas
    that: ese, esa, eso, aquel, aquella, lo/el/la que, por lo que
    those: esos, esas, aquellos, los/las que
    I am: soy, estoy, ando
    we are: somos, estamos
    is: es, esta, sea
    are: son, estan, eres, sean
    be: ser, estar, siendo, sido, sera, seria, seran
    was: era, fue, fui, estaba, estuve, estuvo, eran, fueron
    I have: tengo, traigo, cuento con, he
    I do not have: no tengo/traigo, no cuento con
    have: tener, tienen, tenemos, tienes, tenga, tengan, tenia, tuve, tuvo, tendra, han, hemos, haber, contar con
    has: tiene, ha, cuenta con
    do: hacer, hago, hace, hacen, haga, hacemos, hice, hizo, hecho, haciendo, realizar
    going to: voy/vamos/vaya a
    also: tambien, ademas, igualmente, asimismo
    only: solo, solamente, nomas, nada mas, unicamente, puro, apenas
    just: acabo/acaba/acabamos de, recien
    already: ya
    no longer: ya no
    still: todavia, aun, sigue, siguen, sigo
    very: muy, bastante, demasiado
    more: mas
    more than: mas de/que
    less: menos
    less than: menos de/que
    at least: al menos, por lo menos, como minimo, cuando menos
    at most: como mucho/maximo, a lo mucho, a? no mas de
    much: mucho, mucha, tanto
    many: muchos, muchas
    several: varios, varias, multiples
    little: poco, poca, poquito
    all: todo, toda, todos, todas
    whole: entero, entera
    each: cada
    both: ambos, ambas, los/las dos
    another: otro, otra
    other: otros, otras, demas
    same: mismo, misma, igual, lo mismo, da igual
    similar: semejante, parecido, similar
    different: diferente, distinto
    difference: diferencia
    something: algo
    someone: alguien
    nobody: nadie
    nothing: nada
    here: aqui, aca
    there: alli, alla, ahi
    so: asi, entonces, tan
    as: como si
    directly: directo, directamente
    like: tal como
    that is: es decir
    for example: por ejemplo
    maybe: quizas, quiza, tal vez, a lo mejor
    almost: casi
    together: juntos, juntas, junto
    alone: sola, solito, solita
    well: bien
    good: buen, buena
    bad: mal, malo
    better: mejor
    worse: peor
    big: grande, gran
    small: pequeno, chico, chiquito
    new: nuevo, nueva
    first: primer, primero, primera
    second: segundo, segunda
    third: tercer, tercero, tercera
    last: ultimo, ultima
    next: proximo, proxima, siguiente, que viene/entra
    previous: anterior, previo, pasado
    single: unico, unica, sencillo, individual, un solo, una sola
    double: doble
    half: mitad, medio, media
    main: principal
    special: especial
    regular: normal, regular, comun, ordinario, estandar, corriente
    basic: basico
    general: general
    extra: extra, adicional, de mas
    enough: suficiente, basta, bastar, alcanza
    possible: posible
    available: disponible
    easy: facil
    hard: dificil
    fast: rapido
    correct: correcto
    wrong: incorrecto, equivocado, erroneo
    automatically: automaticamente, de forma/manera automatica, automatico
    type: tipo, clase de, categoria, modalidad
    way: forma, manera, modo, metodo
    option: opcion, alternativa
    thing: cosa
    case: caso
    reason: razon, motivo, causa
    part: parte
    rest: resto
    size: tamano
    number: numero
    quantity: cantidad
    list: lista
    step: paso, pasos
  money:
    price: precio, valor
    cost: costo, coste, costar, cuesta, cuestan, cueste, vale, valen, sale, salen
    fee: cuota, tarifa, arancel, comision
    charge: cobro, cobrar, cobra, cobran, cargo, cargos
    charged: cobraron, cobrado, descontaron
    charged again: me/le/nos? cobran otra vez, me/le/nos? cobran de nuevo, me/le? vuelven a cobrar
    charged twice: cobraron/cobran doble, cobraron/cobran dos veces, cobro doble, doble cobro
    surcharge: recargo, sobrecargo, cargo extra/adicional, suplemento
    pay: pagar, paga, pagan, pague, pagamos, pagando, abonar, abona
    payment: pago, pagos, abono
    I pay: yo pago
    if I pay: si pago
    pay with: pago con
    pay again: volver a pagar, pagar otra vez, pagar de nuevo
    paid: pagado, pagada
    prepaid: prepagado, prepago, prepagar, prepaga
    pay in advance: pagar por adelantado, adelantar
    payment methods: formas/metodos/medios/maneras/opciones de pago/pagar
    payment plan: plan de pagos, en abonos/pagos/plazos, a plazos, mensualidades
    money: dinero, lana, plata, pisto, varo
    cash: efectivo, en efectivo, dinero en efectivo, al contado, cash
    cash coins: monedas, moneda, morralla, coras, cora, suelto, menudo, monedita
    dollar bill: billete, billetes
    N dollar bill: billete de a? N dolares?
    change: cambio, feria, vuelto, vueltos, cambiar, cambia, modificar, modificacion
    give change: da/dan/dar/devuelve/devuelven/regresa/regresan el? cambio/feria/vuelto
    exact change: cambio/dinero/importe/monto/pago exacto, feria/cantidad exacta, lo exacto/justo
    exact: exacto, justo, cabal
    dollars: dolar, dolares, pesos, bolas
    cents: centavo, centavos
    percent: por ciento, porciento, porcentaje
    amount: monto, importe, suma
    total: total, en total
    card: tarjeta, tarjetita, targeta, plastico
    credit card: tarjeta de credito
    debit card: tarjeta de debito
    credit or debit card: tarjeta de credito/debito o/y de? debito/credito
    bank card: tarjeta bancaria, tarjeta de/del banco, tarjeta de mi banco
    contactless bank card: tarjeta bancaria? sin contacto
    contactless payment: pago sin contacto
    contactless: sin contacto
    credit: credito
    debit: debito
    bank: banco, bancario
    check: cheque, revisar, revise, checar, chequear, verificar, comprobar, comprueba, averiguar
    money order: giro postal?, orden de pago
    account: cuenta
    balance: saldo, fondos
    mobile wallet: billetera/cartera/monedero movil/digital/electronica/electronico/virtual
    wallet: billetera, cartera, monedero
    reload: recargar, recarga, rellenar
    load: cargar, carga
    add value: poner/ponerle/meter/meterle/echar/echarle/agregar/pongo/meto/agrego/cargar/cargarle/anadir mas? dinero/saldo/fondos
    autoload: recarga/carga automatica
    free: gratis, gratuito, gratuita, gratuitamente, sin costo/cargo/cobro, de gratis/balde, de a gratis, libre, regalado
    do not pay: no paga/pagan nada?
    without paying: sin pagar
    discount: descuento, rebaja, descuentito, descontar, rebajar, abarata, abaratar, reduccion
    discounted: con descuento, rebajado, descontado
    reduced: reducido, reducida, reducir
    discount price: precio especial/reducido/rebajado, precio con/de descuento
    half price: mitad de/del precio, medio precio
    full price: precio completo/entero
    regular price: precio normal/regular
    cheap: barato, economico
    cheaper: mas barato/economico, menos caro, sale mas barato, cuesta/cobra menos
    expensive: caro, costoso
    more expensive: mas caro, cuesta/cobra mas
    save: ahorrar, ahorro
    spend: gastar, gasto
    promotion: promocion, oferta
    bonus: bono, bonificacion
    voucher: cupon, vales
    maximum: maximo, maxima, lo maximo, lo mas que
    cap: tope, topes
    limit: limite, limitar, restriccion
    unlimited: ilimitado, ilimitada, sin limite/limites, cuantas veces se? quiera, las veces que quiera
    minimum: minimo, minima, lo minimo
    increase: aumento, aumentar, incremento, alza, subio, subieron, subida
    went down: bajaron, disminuir
    refund: reembolso, reembolsar, rembolso, devolucion, reintegro, devolver/regresar/recuperar el/mi dinero, me? devuelven/regresan el/mi dinero
    get a refund: me? devuelven/devolverian/regresan/reembolsan lo/algo
    refundable: reembolsable
    return: devolver, regresar, regreso, volver, vuelta, vuelvo
    exchange: canjear, canje, intercambiar
    receipt: recibo
    bill: factura, estado de cuenta
    owe: adeudo, deuda, adeudar
    fine: multa, multar, sancion, penalizacion, castigo
    citation: infraccion, citacion, citatorio
    tax: impuesto, impuestos, taxes
    tax return: declaracion de impuestos
    income: ingreso, ingresos, sueldo, salario
    low income: de? bajos/pocos/escasos ingresos/recursos, ingresos bajos, gano/ganamos/gana muy? poco, pobre, no me alcanza
    earn: ganar, gano
    poverty level: nivel/linea/umbral federal? de pobreza
    poverty: pobreza
    assistance: asistencia, ayuda economica
    benefits: beneficio, beneficios, prestaciones, ventaja
    CalFresh food benefits: estampillas de comida, estampillas, cupones de alimentos/comida
    subsidy: subsidio, subvencion
    funding: financiamiento, financiacion, presupuesto
    loan: prestamo
    lend: prestar
    deposit: deposito, depositar
    buy: comprar, compro, compra, compre, adquirir, adquirido
    purchase: compras, la compra
    sell: vender, venden, vende
    sold: se vende/venden, vendido
    sale: venta
    outlets: puntos/punto/lugares de venta, establecimiento
    in bulk: al por mayor, al/por/de mayoreo, en cantidad/volumen
    order: pedido, ordenar, encargar, orden
    add: agregar, anadir, sumar, sumando, acumular
    deduct: restar, resta, deducir, descuentan
    cover: cubrir, cubre, abarcar, abarca
    include: incluir, incluye, incluyen, incluido
    offer: ofrecer, ofrece, brindar
    not offered: no se ofrece
    product: producto
  time:
    day: dia
    days: dias
    daily: diario, diaria, diariamente, a diario, todos los dias
    per day: al/por dia, cada dia
    all day: todo el dia, el? dia entero/completo
    week: semana
    weekly: semanal, semanalmente
    per week: a la semana, por/cada semana
    weekend: fin/fines de semana
    weekdays: entre semana, dias de semana, dias laborables
    business days: dias habiles
    month: mes
    months: meses
    monthly: mensual, mensualmente, mensualidad
    semi-monthly: quincenal, quincena, medio mes
    per month: al/por mes, cada mes
    calendar month: mes calendario/natural
    year: ano
    years: anos
    annual: anual, anualmente
    per year: al/por/cada ano
    hour: hora
    hours: horas, horario, horarios, horario de atencion
    90 minutes: hora y media, una hora y media
    30 minutes: media hora
    minutes: minuto, minutos
    time: tiempo, vez, momento, rato
    times: veces
    once: una sola? vez
    twice: dos veces
    again: otra vez, de nuevo, nuevamente
    each time: cada vez que?, cada que
    today: hoy
    now: ahora, ahorita, actualmente, por ahora, hoy en dia
    current: actual
    tomorrow: manana
    morning: la manana, madrugada, temprano
    afternoon: la tarde
    late: tarde, atrasado, retraso, tardio
    night: noche, nocturno
    midnight: medianoche
    noon: mediodia
    N days ago: hace N dias
    N months ago: hace N meses
    N years ago: hace N anos
    yesterday: ayer, anoche
    before: antes de/del? que?
    after: despues de/del? que?, luego, tras
    during: durante
    while: mientras
    always: siempre
    never: nunca, jamas
    sometimes: a veces
    soon: pronto
    recently: hace poco, recientemente
    right away: de inmediato, inmediatamente, enseguida, al instante
    in advance: por adelantado, con anticipacion, anticipado, de antemano
    in a row: seguidos, consecutivos, corridos
    date: fecha
    deadline: fecha limite, plazo, ultimo dia
    period: periodo, lapso, temporada
    holiday: dia? festivo/feriado, dias festivos/feriados
    vacation: vacaciones
    start: empezar, comenzar, iniciar, inicio, comienzo, principio, empieza
    take effect: entra/entrar/entran/entro en vigor/vigencia
    end: terminar, termina, acabar, fin, final, finalizar
    stop: dejar/deja/dejan/dejaron de, parar, detener, suspender
    continue: continuar, seguir
    lasts: durar, dura, duran, dure, duracion
    takes: tardar, tarda, demorar
    wait: esperar, espera
    expire: vencer, vence, vencen, caducar, caduca, expirar, expira, venza
    expired: vencido, vencida, vencio, caducado, caduco, expiro
    expiration: vencimiento, caducidad, expiracion
    valid: valido, valida, vigente, sirve, sirven, sirviendo, vigencia, validez, servir
    valid on: vale/valen/sirve/sirven para/en
    temporary: temporal, provisional
    permanent: permanente
    lifetime: de por vida, vitalicio, para siempre
    open: abrir, abre, abren, abierto
    close: cerrar, cierra, cierran, cerrado
    Monday to Friday: de? lunes a viernes
    Monday: lunes
    Tuesday: martes
    Wednesday: miercoles
    Thursday: jueves
    Friday: viernes
    Saturday: sabado
    Sunday: domingo
    January: enero
    February: febrero
    March: marzo
    April: abril
    May: mayo
    June: junio
    July: julio
    August: agosto
    September: septiembre, setiembre
    October: octubre
    November: noviembre
    December: diciembre
    spring: primavera
    summer: verano
    fall: otono
    winter: invierno
  age:
    I am A years old: yo? ya? tengo A anos/anitos?, tengo A anos de edad, ando en los A
    I turned A years old: ya? cumpli los? A anos?, acabo de cumplir los? A anos?
    I turn A years old: cumplo los? A anos?, voy a cumplir los? A anos?
    is A years old: ya? tiene A anos/anitos?, tiene A anos de edad
    are A years old: tienen/tenemos A anos?
    are A and A years old: tienen/tenemos A y A anos?
    turned A years old: ya? cumplio los? A anos?, acaba de cumplir los? A anos?
    turns A years old: cumple/cumpla/cumplir/cumplen los? A anos?, va a cumplir los? A anos?
    A years old: de A anos/anitos, de? A anos de edad, con A anos, A anitos
    A and A years old: de A y A anos
    at age A: a los A anos?
    from age A: desde los A anos?, a partir de los A anos?
    up to age A: hasta los A anos?
    ages A to A: de? A a A anos, entre los? A y los? A anos
    age A and older: de? A anos o/y mas, de? A anos en adelante, de A o mas anos?, de A anos? para arriba
    age A and under: de? A anos o/y menos, de A anos? para abajo
    over age A: mayor/mayores de A anos?, mas de A anos de edad
    under age A: menor/menores de A anos?
    son A years old: hijo/mijo de A anos/anitos?
    daughter A years old: hija/mija de A anos/anitos?
    child A years old: nino/nina/nene/nena/bebe/chiquito/chiquita/nieto/nieta/sobrino/sobrina/cipote/patojo de A anos/anitos?
    children A and A years old: hijos/hijas/ninos/ninas/nietos/nietas de A y de? A anos?
    youth A years old: joven/muchacho/muchacha/chico/chica/chavo/chava/chamaco/chamaca/adolescente de A anos?
    student A years old: estudiante/alumno/alumna de A anos?
    mother A years old: mama/madre/suegra de A anos?
    father A years old: papa/padre/suegro de A anos?
    grandparent A years old: abuelo/abuela/abuelito/abuelita de A anos?
    spouse A years old: esposo/esposa/marido de A anos?
    person A years old: persona/senor/senora/alguien/hombre/mujer/hermano/hermana/tio/tia/amigo/amiga/uno/una de A anos?
    adult A years old: adulto de A anos?
    what age: que edad, cuantos anos de edad, cual es la edad
    at what age: a/desde que edad, a partir de que edad, a/desde los cuantos anos, de que edad, a partir de cuantos anos
    up to what age: hasta que edad, hasta los? cuantos anos
    what age must I be: cuantos anos hay/tengo/tiene que tener, cuantos anos debo/debe/necesito tener, que edad hay/tengo/tiene que tener
    minimum age: edad minima
    age: edad, edades
    birthday: cumpleanos
    birth: nacimiento
    born: naci, nacio, nacido
    senior: >-
      de? la? tercera edad, adulto/persona/gente mayor, adultos/personas mayores, mayores, anciano, anciana, viejito, viejita,
      abuelitos, gente/persona/personas grande/grandes, persona/personas/gente de edad avanzada?, edad avanzada, de edad
    senior retired A years old: jubilado/jubilada/pensionado/pensionada de A anos?
    senior retired: jubilado, jubilada, pensionado, pensionada, retirado, retirada, jubile, jubilar
    senior discount: descuento de/para/por la/los? tercera/adulto/adultos/personas edad/mayor/mayores, descuento de/para viejitos/ancianos/mayores
    older: mayor
    old: viejo, antiguo
    adult: adulto, adulta, mayor de edad
    youth: joven, jovenes, juvenil, juventud, adolescente, muchacho, muchacha, chavo, chamaco, chamaca, menor/menores de edad, menores, jovencito
    younger: menor
    child: nino, nina, nene, nena, criatura, infantil, cipote, patojo, escuincle, guiro, chiquillo, morrito, plebe
    children: ninos, ninas, hijos, chicos, chiquitos, pequenos, nenes
    baby: bebe, bebito, infante, recien nacido
    height: estatura, altura, mide, medir
    inches: pulgadas
  people:
    person: persona, individuo
    people: personas, gente
    son: hijo, mijo
    daughter: hija, mija
    mother: mama, madre, mami, jefita
    father: papa, padre, papi, apa
    parents: padres, papas
    guardian: tutor, tutora
    grandmother: abuela, abuelita
    grandfather: abuelo, abuelito
    grandparents: abuelos
    grandchild: nieto, nieta
    husband: esposo, marido
    wife: esposa, mi mujer/senora
    spouse: conyuge, pareja
    widow: viuda, viudo
    married: casado, casada, matrimonio
    brother: hermano
    sister: hermana
    uncle: tio
    aunt: tia
    nephew: sobrino
    niece: sobrina
    cousin: primo, prima
    in-law: suegro, suegra, cunado, cunada, yerno, nuera
    family: familia, familiar, pariente
    dependent: dependiente
    household: hogar
    friend: amigo, amiga, compadre, comadre, novio, novia
    neighbor: vecino, vecina
    man: hombre, senor
    woman: mujer, senora, senorita
    pregnant: embarazada
    group: grupo
    member: miembro, afiliado
    partner: socio
    customer: cliente
    user: usuario
    holder: titular, portador
    applicant: solicitante
    resident: residente, habitante
    residency: residencia
    citizen: ciudadano, ciudadania
    visitor: visitante, turista, de visita
    foreign: extranjero
    international: internacional
    veteran: veterano, veterana, excombatiente, exmilitar, ex militar, fui/era/fue soldado/militar, servi/sirvio/estuve/estuvo en el ejercito
    military: militar, ejercito, soldado, fuerzas armadas
    active military: militar activo, servicio activo
    Veterans Affairs: asuntos de/para los? veteranos
    war: guerra
    legion: legion
    American: americano, estadounidense
    police: policia
    homemaker: ama de casa
    employee: empleado, empleada, trabajador, trabajadora
    farmworkers: trabajadores/trabajador agricolas/agricola, campesino, trabajo en el campo/fil/field, jornalero
    employer: empleador, patron
    staff: el personal
    I work: trabajo en/de/para
    job: trabajo, empleo, chamba, jale
    work: trabajar, funcionar, funciona, funcionan
    unemployed: desempleado, sin trabajo/empleo, desempleo
    homeless: sin hogar/techo/casa, indigente
    disadvantaged: desfavorecido
    humanitarian parole: libertad condicional humanitaria, permiso humanitario
    refugee: refugiado
    company: empresa, compania, negocio
    organization: organizacion, entidad, institucion, asociacion
    nonprofit: sin fines/animo de lucro
    agency: agencia
    government: gobierno
    department: departamento
    board of directors: junta/mesa directiva
    church: iglesia
  health:
    disability: discapacidad, incapacidad, invalidez, minusvalia, deshabilidad, desabilidad, disabilidad, impedimento
    disabled: discapacitado, discapacitada, incapacitado, deshabilitado, desabilitado, minusvalido, invalido, capacidades diferentes, necesidades especiales
    person with a disability: persona con alguna/una? discapacidad
    people with disabilities: personas/gente con alguna? discapacidad/discapacidades
    wheelchair: silla de ruedas
    walker: andadera, andador
    cane: baston, muletas
    blind: ciego, ciega, invidente, ceguera
    deaf: sordo, sorda, sordera
    mobility: movilidad
    accessible: accesible, accesibilidad
    ramp: rampa
    lift: elevador
    oxygen: oxigeno
    service animal: animal/perro de servicio/apoyo/asistencia, perro guia
    pet: mascota, perro, gato
    caregiver attendant: cuidador, cuidadora, quien me cuida, persona que me/lo/la cuida
    personal care attendant: asistente de cuidado/cuidados/atencion personal/personales, asistente personal
    attendant: asistente, ayudante
    companion: acompanante
    accompany: acompanar, acompana
    care: cuidado, cuidar, atencion
    doctor: doctor, doctora, medico
    doctor's note: nota/carta/constancia/papel/certificado/justificante del/de un/mi? doctor/medico, nota/carta/constancia medica, certificado medico
    medical: medica, medicos, medicas
    health care provider: proveedor de atencion medica, proveedor de salud, profesional de la? salud
    provider: proveedor
    nurse: enfermera, enfermero
    psychologist: psicologo
    chiropractor: quiropractico
    optometrist: optometrista, oculista
    health: salud
    sick: enfermo, enfermedad
    pain: dolor, duele, doler
    body: cuerpo
    hand: mano
    feet: pies
    leg: pierna
    knee: rodilla
    head: cabeza
    heart: corazon
    injury: lesion, herida, lastimar, golpe
    accident: accidente, choque
    surgery: cirugia, operacion
    treatment: tratamiento, terapia
    dialysis: dialisis
    autism: autismo, autista
    medicine: medicina, medicamento, pastilla, remedio
    hospital: hospital, clinica
    pharmacy: farmacia
    insurance: seguro, aseguranza
    Social Security: seguro/seguridad social
    assessment: evaluacion, valoracion, evaluar
  papers:
    ID: identificacion, identidad, documento de identidad, aidi
    ID card: credencial, carnet, carne, gafete, cedula, tarjeta de identificacion/identidad
    photo ID: identificacion/credencial oficial? con foto/fotografia, tarjeta de identificacion con foto
    student ID: credencial/identificacion/tarjeta/carnet estudiantil/escolar/universitaria, credencial/identificacion/tarjeta/carnet de estudiante, credencial/identificacion de la escuela/universidad
    driver's license: licencia de conducir/manejar/manejo
    license: licencia
    passport: pasaporte
    consular ID: matricula consular
    birth certificate: acta/certificado/partida de nacimiento
    certificate: certificado, acta, certificacion
    certify: certificar
    proof: comprobante, prueba, constancia, evidencia
    proof of age: comprobante/prueba de edad
    prove: demostrar, probar, acreditar, acredita, acreditan, conste
    show: mostrar, ensenar, presentar, presente, muestro, enseno
    documents: documento, documentos, papeles, documentacion, papeleo
    paper: papel, de papel
    letterhead: papel membretado, membrete
    letter: carta
    note: nota
    notice: aviso, notificacion, avisar, notificar
    copy: copia, fotocopia
    photo: foto, fotografia, retrato
    signature: firma, firmar
    name: nombre, apellido
    placard: placa, cartel
    DMV: departamento de vehiculos motorizados
    sticker: calcomania, pegatina, estampa, etiqueta, engomado
    stamp: sello
    designation: indicacion
    stripe: franja, banda
    magnetic: magnetico
    printed: impreso, imprimir
    written: escrito, por escrito
    write: escribir, escribiendo
    official: oficial
    state: estado, estatal
    federal: federal
    application: solicitud, aplicacion
    application form: formulario/forma/formato/hoja de solicitud
    form: formulario, formato, planilla
    apply: solicitar, solicito, solicita, solicitan, aplicar, aplico, aplica, tramitar, tramito
    application process: tramite, proceso, procedimiento
    request: pedir, pido, pide, pida, peticion
    fill out: llenar, llenando, completar
    submit: entregar, entrega, someter
    send: enviar, mandar, envio
    enroll: inscribir, inscribirse, inscribirme, inscribo, apuntarme, anotarme, darme de alta
    enrollment: inscripcion
    register: registrar, registro, registrarme
    get: obtener, obtengo, obtiene, conseguir, consigo, consigue, sacar, saco, saca, agarrar, agarro
    receive: recibir, recibe
    give: dar, dan, da, doy, dieron, dio, den, otorgar, conceder, concede
    issue: expedir, expide, expiden, emitir
    renew: renovar, renuevo, renueva
    renewal: renovacion
    replace: reponer, repongo, reponen, reemplazar, remplazar, sustituir
    replacement: reposicion, reemplazo, remplazo, repuesto, duplicado
    lost: perder, perdi, perdio, perdido, perdida, pierdo, pierde, se me/le perdio/extravio/pierde, extraviar, extraviado, extravio
    stolen: robar, robaron, robado, robada, robo, me robaron, roban
    damaged: danado, danada, dano, danar, roto, rota, rompio, quebro, maltratado, mojo
    does not work: no funciona/sirve/jala/lee, falla, fallar, fallo, defectuoso, descompuesto
    destroy: destruir, destruye
    forgot: olvidar, olvide, se me olvido
    qualify: calificar, califico, califica, califican, cualificar, tengo/tiene/tienen derecho a?, corresponde, corresponder
    eligible: elegible, apto
    eligibility: elegibilidad, derecho
    corresponding: correspondiente
    requirements: requisito, requisitos, requerimientos, criterios, condiciones
    meet: cumplir con?, reunir
    rules: regla, reglas, normas, reglamento
    policy: politica, poliza
    law: ley
    court: corte, tribunal, juez
    sue: demandar
    immigration: inmigracion, migracion, migra, migratorio
    immigrant: inmigrante, migrante, indocumentado
    deport: deportar, deportacion
    status: estatus
    fraud: fraude, trampa
    false: falso
    lawyer: abogado
    program: programa
    approve: aprobar, aprueban, autorizar
    approval: aprobacion, autorizacion, permiso
    denied: negar, negaron, niegan, denegar, rechazar, rechazaron, rechazo
    appeal: apelar, apelacion
    decision: decision, decidir
    complaint: queja, quejarme, reclamo, reclamar, reclamacion, denuncia
    report: reportar, reporte, informar
    cancel: cancelar, cancelacion, anular
    confirm: confirmar, confirmacion
    activate: activar, activa, activacion
    validate: validar
    block: bloquear
    appointment: cita
    reservation: reservacion, reserva
    book: reservar, agendar, programar, apartar
    interview: entrevista
    visit: visita, visitar
    problem: problema
    mistake: error, equivocacion
    accept: aceptar, acepta, aceptan, admitir, admite, admiten, reciben
    accepted: aceptado, admitido, se acepta/aceptan
    allow: permitir, permite, dejar, dejan
    allowed: permitido, se permite, se vale
    prohibited: prohibido, prohibir
    courtesy: cortesia
    password: contrasena, clave
    security: seguridad
    privacy: privacidad
  school:
    school: escuela, escolar, colegio
    elementary school: primaria
    middle school: secundaria, secu
    high school: preparatoria, prepa, bachillerato, jaiscul
    kindergarten: kinder, preescolar, jardin de ninos
    college: universitario, colegio comunitario
    university: universidad, uni, facultad
    student: estudiante, estudiantil, alumno, alumna
    college student: estudiante universitario/universitaria, estudiante de la? universidad
    study: estudiar, estudio, estudia
    teacher: maestro, maestra, profesor, docente
    class: clase
    course: curso, materia, asignatura
    grade: grado
    semester: semestre
    quarter: trimestre, cuatrimestre
    scholarship: beca
    education: educacion
    training: capacitacion, entrenamiento
    district: distrito
  places:
    office: oficina
    customer service: servicio/atencion al/a cliente/clientes
    service: servicio
    center: centro
    downtown: el centro de la ciudad
    mall: centro comercial
    store: tienda, comercio
    supermarket: supermercado, mercado, marqueta
    City Hall: ayuntamiento, alcaldia, municipalidad
    library: biblioteca
    counter: ventanilla, mostrador, taquilla
    building: edificio
    facilities: instalaciones
    base: base
    checkpoint: control de seguridad
    home: casa, domicilio
    housing: vivienda, apartamento
    complex: complejo
    development: desarrollo
    address: direccion
    location: lugar, ubicacion, sitio, sucursal
    street: calle, avenida
    door: puerta
    bridge: puente
    airport: aeropuerto
    beach: playa
    city: ciudad, pueblo
    county: condado
    country: pais
    area: area, zona, region
    Bay Area: area de la bahia
    local: local
    regional: regional
    north: norte
    south: sur
    west: oeste
    near: cerca de?, cercano
    far: lejos
    distance: distancia
    remotely: a distancia
    miles: milla, millas
    left: izquierda, izquierdo
    right: derecha
    upper: superior, arriba
    lower: inferior, abajo
    front: frente, delante de/del?, enfrente, adelante
    back: atras, detras
    in person: en persona, personalmente, presencial
    personal: personal
    online: en/por linea, por/en internet, internet, por la web, en la computadora
    website: sitio/pagina web, pagina/sitio de internet, web, portal
    page: pagina
    by mail: por correo postal?
    mail: correo, postal
    email: correo electronico, imeil
    by phone: por telefono
    phone: telefono, telefonico, fono
    phone number: numero de telefono, numero telefonico, a? que numero
    mobile phone: celular, telefono celular/movil/inteligente
    mobile: movil
    app: aplicacion movil, aplicacion del/de/en el/mi? celular/telefono, la aplicacion, apli
    watch: reloj
    device: dispositivo, aparato
    machine: maquina, maquinita
    vending machine: maquina expendedora, expendedora, maquina de venta/boletos
    reader: lector, lectora, validador
    screen: pantalla
    slot: ranura
    platform: plataforma
    system: sistema
    network: red, redes
    digital: digital, electronico, virtual
    physical: fisico
    download: descargar
    call: llamar, llamo, llamada, llamando, marcar, marco, hablo
    contact: contacto, contactar, comunicarme, comunicar
    message: mensaje
    language: idioma, lengua
    Spanish: espanol, castellano
    English: ingles
    Tagalog: tagalo
    white: blanco
    red: rojo
    blue: azul
    green: verde
    color: color
  doing:
    use: usar, uso, usa, usan, usando, utilizar, emplear
    go: ir, voy, va, van, vamos, vaya, yendo, iba, irme, acudir
    come: venir, vengo, viene, vienen
    arrive: llegar, llega, llego
    leave: salir, salgo, salida
    enter: entrar, entra, entro, ingresar, entrada
    take: tomar, tomo, toma
    bring: llevar, llevo, lleva, lleve, traer, trae
    put: poner, pongo, pone, puse, colocar
    insert: meter, mete, insertar, introducir, echar
    remove: quitar, eliminar, retirar
    keep: guardar, guarda, conservar, mantener
    remain: quedar, queda, quede, sobrar, sobra
    missing: faltar, falta
    reach: alcanzar, igualar, lograr
    become: convertir, convierten
    count: contar, contada, cuentan
    share: compartir
    choose: elegir, escoger
    compare: comparar, comparacion
    find: encontrar, encuentro, buscar, busco, hallar
    see: ver, veo, mirar, vi
    know: saber, sabe, sabes, conocer
    say: decir, dice, dicen, dijo, digo
    speak: hablar, habla
    explain: explicar, explica
    understand: entender, entiendo
    think: creer, creo, pensar, pienso
    recommend: recomendar, recomienda, sugerir
    depend: depender, depende
    I live in: vivo/vivimos en
    live: vivir, vivo, vive, vivimos, residir
    move: mudar, mude, mudarse, mudanza, mover
    walk: caminar, andar, a pie
    drive: manejar, conducir
    cross: cruzar, cruza
    happen: pasar, pasa, suceder, ocurrir
    recover: recuperar
    try: intentar, tratar
    avoid: evitar
    risk: exponer, expone, arriesgar, riesgo, acarrear
    improve: mejorar
    spread: repartir, repartidos
    clean: limpiar
    eat: comer, comida
    generation: generacion
    car: carro, coche, auto, vehiculo, troca
    parking: estacionamiento, estacionar, parqueo, parquear
    bicycle: bicicleta, bici
    stroller: carriola, cochecito
    luggage: equipaje, maleta
    bag: bolsa, mochila
    seat: asiento, sentarse
    smoke: fumar
    weather: clima
    election: elecciones, votar
    fair: feria del condado
    Christmas: navidad
    Earth Day: dia de la tierra
    new year: ano nuevo
    link: vincular, enlazar, ligar, conectar
    update: actualizar
    process: procesar
    calculate: calcular, calculadora
    honor: respetar, respetan
    belong: pertenecer
    participate: participar, participante
    volunteer: voluntario
    foster: de crianza, de acogida
    tourism: turismo
    event: evento, convencion
    equipment: equipo
    code: codigo
    fixed: fijo
    complete: completo
    active: activo
    public: publico
    private: privado
    community: comunidad, comunitario
    social: sociales
    exception: excepcion
    emergency: emergencia, urgente
    really: realmente, de verdad, de veras
    usually: normalmente, generalmente
    exactly: exactamente
    separately: por separado, aparte
    later: mas tarde
