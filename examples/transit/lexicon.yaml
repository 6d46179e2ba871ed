# The words of transit fares in Spanish and Tagalog. No fluent speaker has reviewed them.
# A line is `English: its phrases`. a/b is either word, a? may be left out, and N is any figure.

# Never translated. The manifest's publishers, aliases and places need no entry.
names: >-
  Clipper, Clipper START, Clipper Access, Clipper Mobile, BART, Caltrain, Amtrak, SMART, Muni, Golden Gate Transit, Van Go, GoPass,
  GoCard, Tap2Ride, Tap2Cruz, Tap-to-Pay, Token Transit, Connect Card, Transit Connect, Vamos Mobility, EasyPass, SmartPass, Transbay,
  LINK, Dial-a-Ride, RidePlus, Medicare, Apple Pay, Google Pay, Samsung Pay, Fitbit Pay, Apple Wallet, Google Wallet, Visa, Mastercard,
  American Express, Los Rios, El Camino Real, Noche Buena, Presidio, Manchester, South County, Dublin BART, Ripon, Escalon, Costco,
  Highway 17, Kaiser Vallejo, UC Davis, Sacramento State, Sacramento County, Boulder Creek, South Natomas, Cal Poly, Cal-ITP,
  Commuter Check, App Store, Google Play, Discover, para transit, Cuesta student, Cuesta students, Cuesta ID

es:
  fare: pasaje, pasajes, tarifa, tarifas, costo/precio del pasaje
  adult fare: tarifa/pasaje/precio de/para un/los? adulto/adultos, tarifa/pasaje adulto
  senior fare: >-
    tarifa/pasaje/precio de/para la? tercera edad, tarifa/pasaje/precio de/para los? viejitos/ancianos/mayores/senior/seniors,
    tarifa/pasaje/precio de/para los/las? adulto/adultos/persona/personas mayor/mayores
  youth fare: tarifa/pasaje/precio de/para los? joven/jovenes/menores, tarifa/pasaje/precio juvenil
  student fare: tarifa/pasaje/precio de/para estudiante, tarifa/pasaje estudiantil
  regular fare: tarifa/pasaje normal/regular/general/comun
  basic fare: tarifa basica/base
  full fare: tarifa/pasaje completa/completo/entero
  reduced fare: tarifa/pasaje reducida/reducido/rebajada/especial
  discount fare: tarifa/pasaje con/de descuento
  half fare: medio pasaje/boleto, media tarifa, mitad del pasaje, mitad de la? tarifa
  local fare: tarifa/pasaje local
  cash fare: tarifa/pasaje en efectivo
  exact fare: pasaje exacto, tarifa exacta
  fare maximum: tarifa maxima
  fare cap: tope/limite de tarifa/cobro/pasaje/gasto
  daily cap: tope/limite/maximo diario, tope/limite/maximo por/al dia
  weekly cap: tope/limite/maximo semanal, tope/limite/maximo por semana
  monthly cap: tope/limite/maximo mensual, tope/limite/maximo por/al mes
  fare type: tipo de tarifa
  farebox: maquina/caja de cobro/pasajes/monedas, alcancia, maquina del camion/autobus/bus
  ticket: boleto, boletos, boleta, tiquete, tiket, tique, tickete
  single ride ticket: boleto/pasaje sencillo/individual/unico, boleto de un solo? viaje
  paper ticket: boleto de papel
  ticket package: paquete/talonario/libreta de boletos
  package: paquete, talonario
  token: ficha
  pass: pase, pases, abono
  paper pass: pase de papel
  day pass: >-
    pase/boleto/abono diario, pase/boleto/abono de/del/por/para un/1/el? dia, pase/boleto/pasaje de/para/por? todo el dia,
    pase de dia completo
  local day pass: pase local diario, pase diario local, pase local de/del un? dia
  regional day pass: pase regional diario, pase diario regional, pase regional de/del un? dia
  weekly pass: pase/boleto/abono semanal, pase/boleto de/por/para la/una? semana, el semanal
  local weekly pass: pase local semanal, pase semanal local
  monthly pass: pase/boleto/abono/tarjeta/pasaje mensual, pase/boleto/abono de/del/por/para un/el? mes, pase de/para todo el mes, el mensual, mensualidad
  local monthly pass: pase local mensual, pase mensual local
  how much does the monthly pass cost: cuanto cuesta/sale/vale/es el mes
  annual pass: pase/abono anual, pase de/del/por un? ano
  N day pass: pase/abono/boleto de/por/para los? N dias
  N ride pass: pase/abono/boleto/tarjeta de/por/para N viajes/pasajes/boletos/subidas
  N hour pass: pase/boleto de/por N horas
  youth pass: pase juvenil, pase de/para jovenes
  summer pass: pase de verano
  student pass: pase estudiantil/escolar, pase de/para estudiante
  senior pass: pase de/para la? tercera edad, pase de/para adultos/personas mayores
  stored value: valor almacenado/guardado, saldo prepagado
  discount card: tarjeta/credencial de/con/del descuento
  courtesy card: tarjeta de cortesia
  next generation: de ultima/nueva/proxima generacion
  ride: viajar, viajo, viaja, viajan, montar, pasear, raite, aventon, ride
  trip: viaje, trayecto, recorrido, traslado
  rides: viajes
  ride free: viajar/viaja/viajan/viajo/sube/suben/van/va/subir gratis
  single ride: un solo? viaje/pasaje, viaje unico/sencillo/individual, una sola? subida
  local single ride: viaje unico/sencillo local
  per ride: por/cada viaje/subida
  one-way: de? solo? ida, solo de ida, en? un solo sentido, una sola? via/direccion
  round trip: ida y vuelta/regreso/venida, viaje redondo
  leg: tramo
  rider: pasajero, pasajera, usuario, viajero
  driver: chofer, conductor, conductora, operador, camionero, busero
  inspector: inspector, revisor
  bus: camion, autobus, bus, guagua, camioneta, micro, omnibus, colectivo, pesero, bas
  buses: camiones, autobuses, buses
  on the bus: en el camion/autobus/bus, a bordo, arriba del camion/autobus/bus
  express: expreso, expres
  express bus: camion/autobus/bus expreso/expres/rapido
  intercity: interurbano, entre ciudades, foraneo
  light rail: tren ligero, tranvia, trenecito, trolebus
  train: tren, ferrocarril
  ferry: transbordador, barco, lancha, ferri
  shuttle: lanzadera
  taxi: taxi
  fleet: flota
  route: ruta, linea
  fixed route: ruta fija
  highway: carretera, autopista
  what time does it come: a que hora pasa
  bus stop: parada, paradero
  station: estacion, terminal, anden
  transit: transporte publico?, transito, transportacion
  transit center: centro de transito/transporte/transbordo
  transit system: sistema de transporte/transito
  paratransit: paratransito, transporte para discapacitados, transporte adaptado/especial, servicio de? puerta a puerta
  on-demand: a pedido/demanda, bajo/por demanda
  transfer: >-
    transbordo, trasbordo, transbordar, trasbordar, transferencia, transferir, transfer, conexion, trasborde, transborde, papelito
  transfer to another bus: >-
    cambiar/cambio/cambiarme/cambia/cambiarse de camion/autobus/bus/ruta/linea,
    cambiar/cambio/cambiarme/pasarme/subirme a otro/otra camion/autobus/bus/ruta/linea,
    tomar/tomo/agarrar/agarro otro/dos camion/autobus/bus, el? segundo camion/autobus/bus
  upgrade: mejora, complemento
  board: subir, subirme, subirse, subo, sube, suben, abordar, abordo
  boarding: abordaje, al subir/abordar
  get off: bajar, bajarme, bajarse, me bajo
  tap: acercar, acerca, acercarla, tocar, tapear, escanear
  tap the card: pasar/paso/marcar/acercar/acerco la/mi tarjeta
  swipe: deslizar, pasarlo, pasarla
  pick up: recoger, recogen
  take the bus: tomar/tomo/agarrar/agarro/usar el camion/autobus/bus
  ride the bus: andar/ando/ir/viajar en el/los? camion/camiones/autobus/autobuses/bus/buses
  fare evasion: evasion, colarse, colarme

tl:
  fare: pamasahe, pasahe, pamasaheng, plete
  how much is the fare: magkano po? ba? ang/yung? pamasahe/pasahe
  senior fare: pamasahe/presyo ng/pang? matanda/matatanda/senior/pang-senior
  half fare: kalahating pamasahe/presyo, kalahati ng pamasahe
  ticket: tiket, tiketa, boleto
  pass: pases, pas
  day pass: pang-isang/isang/buong/pang-buong araw na? pass/tiket/ticket, pass/tiket para sa buong/isang araw, maghapong/arawang pass/tiket
  weekly pass: pang-isang/isang linggo na? pass, lingguhan na? pass, pass para sa isang linggo
  monthly pass: pang-isang/isang buwan na? pass, buwanan na? pass/tiket, pass para sa isang/buong buwan
  N day pass: N na? araw na pass, pass para sa N na? araw
  ride: sakay, sumakay, sasakay, makasakay, makakasakay, sumasakay, sakyan, sasakyan, pagsakay
  ride free: libreng sakay, libre ang sakay/pamasahe, sumakay nang/ng libre
  single ride: isang sakay/biyahe/byahe/sakayan
  per ride: kada/bawat sakay/biyahe/byahe
  trip: biyahe, byahe, bumiyahe, paglalakbay
  one-way: papunta lang, isang direksyon
  round trip: balikan, papunta at pabalik
  rider: pasahero, mananakay
  driver: drayber, tsuper
  train: tren
  route: ruta, linya
  bus stop: sakayan, hintuan, babaan
  station: istasyon, estasyon
  transit: transportasyon
  transfer: lipat, lumipat, lilipat, paglipat, makalipat
  transfer to another bus: lumipat/lilipat/paglipat/magpalit ako? ng/sa ibang? bus, dalawang bus/sakay, pangalawang bus
  get off: baba, bumaba, pagbaba
  on the bus: sa bus
  tap: itap, tinatap, itatap, idikit, itapat, i-tap, mag-tap
  pick up: sundo, sunduin

# `English: Spanish | Tagalog`, where N is a figure, X a name and Y another label.
labels:
  fare: tarifa | pamasahe
  fares: tarifas | mga pamasahe
  fare type: tipo de tarifa | uri ng pamasahe
  fare category: categoría de tarifa | kategorya ng pamasahe
  fare per ride: tarifa por viaje | pamasahe bawat sakay
  fare programs: programas de tarifas | mga programa sa pamasahe
  fare capping: tope de tarifa | limitasyon sa pamasahe
  fare caps: topes de tarifa | mga limitasyon sa pamasahe
  fare maximum: tarifa máxima | pinakamataas na singil
  fare maximums: tarifas máximas | mga pinakamataas na singil
  by fare maximum: por tarifa máxima | kapag naabot ang pinakamataas na singil
  N fare maximum: tarifa máxima de N | N ang pinakamataas na singil
  base fare: tarifa base | batayang pamasahe
  single fare: tarifa sencilla | pamasahe sa isang sakay
  regular fare: tarifa regular | regular na pamasahe
  full: tarifa completa | buong pamasahe
  full fare: tarifa completa | buong pamasahe
  half: media tarifa | kalahating pamasahe
  half fare: media tarifa | kalahating pamasahe
  reduced: tarifa reducida | pinababang pamasahe
  reduced fare: tarifa reducida | pinababang pamasahe
  discount fare: tarifa con descuento | pamasaheng may diskuwento
  discount fares: tarifas con descuento | mga pamasaheng may diskuwento
  discounted fares: tarifas con descuento | mga pamasaheng may diskuwento
  eligible discount: descuento para personas elegibles | diskuwento para sa kuwalipikado
  regular fare per ride: tarifa regular por viaje | regular na pamasahe bawat sakay
  reduced fare per ride: tarifa reducida por viaje | pinababang pamasahe bawat sakay
  adult fare: tarifa de adulto | pamasahe ng nasa hustong gulang
  adult fares: tarifas de adulto | mga pamasahe ng nasa hustong gulang
  youth fares: tarifas juveniles | mga pamasahe ng kabataan
  cash fare: tarifa en efectivo | pamasahe kung cash
  cash fares: tarifas en efectivo | mga pamasahe kung cash
  express fares: tarifas del servicio exprés | mga pamasahe sa express
  free fares: viajes gratis | libreng pamasahe
  free rides: viajes gratis | libreng sakay
  one way: viaje de ida | isang biyahe
  one way fare: tarifa de ida | pamasahe sa isang biyahe
  one way fares: tarifas de ida | mga pamasahe sa isang biyahe
  one way cash fares: tarifas de ida en efectivo | mga pamasahe sa isang biyahe kung cash
  regular one way fare: tarifa regular de ida | regular na pamasahe sa isang biyahe
  one one way fare: un pasaje de ida | pamasahe sa isang biyahe
  Y one way fare: Y, tarifa de ida | Y, pamasahe sa isang biyahe
  one trip in one direction: un viaje en un solo sentido | isang biyahe sa isang direksiyon
  X fare: tarifa con X | pamasahe sa X
  X fares: tarifas de X | mga pamasahe sa X
  X-to-bus fare: tarifa de X al autobús | pamasahe mula X papuntang bus
  X-to-bus transfer: transbordo de X al autobús | paglipat mula X papuntang bus
  X local fare paid: tarifa local de X pagada | binayarang lokal na pamasahe sa X
  ride: viaje | sakay
  trip: viaje | biyahe
  any trip: cualquier viaje | anumang biyahe
  regional trip: viaje regional | panrehiyong biyahe
  1 ride: 1 viaje | 1 sakay
  single ride: viaje sencillo | isang sakay
  single rides: viajes sencillos | mga isahang sakay
  single ride fares: tarifas de viaje sencillo | mga pamasahe sa isang sakay
  single ride ticket: boleto de un viaje | tiket para sa isang sakay
  single ride prepaid cards: tarjetas prepagadas de un viaje | mga prepaid card para sa isang sakay
  local single ride: viaje sencillo local | isang lokal na sakay
  X single ride: viaje sencillo X | isang sakay sa X
  unlimited rides: viajes ilimitados | walang limitasyong sakay
  unlimited local rides: viajes locales ilimitados | walang limitasyong lokal na sakay
  unlimited local and X rides: viajes locales y X ilimitados | walang limitasyong sakay sa lokal at X
  unlimited rides with the right ID: viajes ilimitados con la identificación debida | walang limitasyong sakay kung may tamang ID
  no pass is needed: no hace falta pase | hindi kailangan ng pass
  N hour unlimited rides: viajes ilimitados por N horas | walang limitasyong sakay sa loob ng N oras
  price for up to N hours of riding: precio por hasta N horas de viaje | presyo para sa hanggang N oras na pagsakay
  systemwide: en todo el sistema | sa buong sistema
  pass: pase | pass
  passes: pases | mga pass
  all passes: todos los pases | lahat ng pass
  pass prices: precios de los pases | mga presyo ng pass
  pass types: tipos de pase | mga uri ng pass
  passes sold: pases a la venta | mga pass na ibinebenta
  discounted passes: pases con descuento | mga pass na may diskuwento
  day pass: pase de un día | pass para sa isang araw
  day passes: pases de un día | mga pass para sa isang araw
  daily pass: pase diario | pass para sa isang araw
  day pass price: precio del pase de un día | presyo ng pass para sa isang araw
  1 day pass: pase de 1 día | pass para sa 1 araw
  N day pass: pase de N días | pass para sa N araw
  N day passes: pases de N días | mga pass para sa N araw
  N day pass holder: titular de un pase de N días | may pass para sa N araw
  N ride pass: pase de N viajes | pass para sa N sakay
  N ride passes: pases de N viajes | mga pass para sa N sakay
  N hour light rail pass: pase de tren ligero de N horas | pass sa light rail para sa N oras
  N day full fare: N días, tarifa completa | N araw, buong pamasahe
  N day reduced fare: N días, tarifa reducida | N araw, pinababang pamasahe
  N day reduced: N días, tarifa reducida | N araw, pinababang pamasahe
  N day regular: N días, tarifa regular | N araw, regular na pamasahe
  N day student: N días, estudiante | N araw, estudyante
  weekly pass: pase semanal | lingguhang pass
  monthly pass: pase mensual | buwanang pass
  monthly passes: pases mensuales | mga buwanang pass
  semi-monthly pass: pase quincenal | pass para sa kalahating buwan
  annual pass: pase anual | taunang pass
  lifetime pass: pase vitalicio | panghabambuhay na pass
  unlimited monthly pass: pase mensual ilimitado | buwanang pass na walang limitasyon
  monthly unrestricted pass: pase mensual sin restricciones | buwanang pass na walang restriksiyon
  local day pass: pase local de un día | lokal na pass para sa isang araw
  local weekly pass: pase local semanal | lokal na lingguhang pass
  local monthly pass: pase local mensual | lokal na buwanang pass
  monthly local pass: pase local mensual | lokal na buwanang pass
  local monthly/N day pass: pase local mensual o de N días | lokal na pass na buwanan o para sa N araw
  X monthly/N day pass: pase X mensual o de N días | X pass na buwanan o para sa N araw
  local adult 1 day pass: pase local de adulto de 1 día | lokal na pass ng nasa hustong gulang para sa 1 araw
  local adult N day pass: pase local de adulto de N días | lokal na pass ng nasa hustong gulang para sa N araw
  regional day pass: pase regional de un día | panrehiyong pass para sa isang araw
  regional N day pass: pase regional de N días | panrehiyong pass para sa N araw
  fixed route day pass: pase de un día en ruta fija | pass sa regular na ruta para sa isang araw
  fixed route N day pass: pase de N días en ruta fija | pass sa regular na ruta para sa N araw
  local/express pass: pase local/exprés | pass sa lokal/express
  local/express youth pass: pase juvenil local/exprés | pass ng kabataan sa lokal/express
  local/express eligible discount pass: pase local/exprés con descuento | pass na may diskuwento sa lokal/express
  local/express fares: tarifas del servicio local/exprés | mga pamasahe sa lokal/express
  annual youth pass: pase juvenil anual | taunang pass ng kabataan
  summer youth pass: pase juvenil de verano | pass ng kabataan sa tag-init
  stored value pass: pase con saldo | pass na may lamang halaga
  N stored value pass: pase con saldo de N | pass na may lamang N
  X pass: pase de X | pass ng X
  X day pass: pase de un día de X | pass ng X para sa isang araw
  X only daily pass: pase diario solo para X | pass para sa isang araw sa X lamang
  X monthly pass: pase mensual de X | buwanang pass ng X
  X N day pass: pase de N días de X | pass ng X para sa N araw
  X N ride pass: pase de N viajes de X | pass ng X para sa N sakay
  daily X: X diario | pang-araw na X
  weekly X: X semanal | lingguhang X
  monthly X: X mensual | buwanang X
  price per monthly X: precio por X mensual | presyo bawat buwanang X
  GoPasses ordered: GoPass por pedido | bilang ng inorder na GoPass
  day cap: tope diario | limitasyon bawat araw
  daily cap: tope diario | limitasyon bawat araw
  weekly cap: tope semanal | limitasyon bawat linggo
  monthly cap: tope mensual | limitasyon bawat buwan
  local monthly cap: tope mensual local | lokal na limitasyon bawat buwan
  regional monthly cap: tope mensual regional | panrehiyong limitasyon bawat buwan
  X monthly cap: tope mensual de X | limitasyon bawat buwan sa X
  N day cap: tope de N días | limitasyon sa N araw
  no cap listed: no se indica tope | walang nakalistang limitasyon
  ticket: boleto | tiket
  tickets: boletos | mga tiket
  package of N tickets: paquete de N boletos | pakete ng N tiket
  token: ficha | token
  sticker: calcomanía | sticker
  transfer: transbordo | paglipat
  transfers: transbordos | mga paglipat
  transfer ticket: boleto de transbordo | tiket sa paglipat
  transfer discount: descuento por transbordo | diskuwento sa paglipat
  transfer between X routes: transbordo entre rutas de X | paglipat sa pagitan ng mga ruta ng X
  transfer to finish a one way trip: transbordo para completar un viaje de ida | paglipat para matapos ang isang biyahe
  transfer slip needed: se necesita el boleto de transbordo | kailangan ang transfer slip
  shared stops only: solo en paradas compartidas | sa magkasamang hintuan lamang
  ferry transfer credit: crédito por transbordo del ferri | kredito sa paglipat mula sa ferry
  free for N hours from the first tap: gratis por N horas desde el primer uso | libre sa loob ng N oras mula sa unang tap
  one X bus to another: de un autobús de X a otro | mula sa isang bus ng X papunta sa iba
  one X local bus to another: de un autobús local de X a otro | mula sa isang lokal na bus ng X papunta sa iba
  another agency to a X bus: de otra agencia a un autobús de X | mula sa ibang ahensiya papunta sa bus ng X
  to a X bus: a un autobús de X | papunta sa bus ng X
  to or from X: hacia o desde X | papunta o mula sa X
  X to X: de X a X | mula X papuntang X
  rider transferring from X: pasajero que transborda de X | pasaherong lumilipat mula sa X
  express upgrade: suplemento exprés | dagdag para sa express
  local to X upgrade: suplemento de local a X | dagdag mula lokal papuntang X
  express: exprés | express
  non-express: no exprés | hindi express
  adult express: adulto, exprés | nasa hustong gulang, express
  intercity: interurbano | sa pagitan ng mga lungsod
  local price: precio local | lokal na presyo
  premium: prémium | premium
  bus: autobús | bus
  light rail: tren ligero | light rail
  express bus: autobús exprés | express bus
  on the bus: en el autobús | sa bus
  route: ruta | ruta
  routes: rutas | mga ruta
  all routes: todas las rutas | lahat ng ruta
  route N: ruta N | ruta N
  routes Y: rutas Y | mga ruta Y
  local routes: rutas locales | mga lokal na ruta
  express routes: rutas exprés | mga rutang express
  intercity routes: rutas interurbanas | mga ruta sa pagitan ng mga lungsod
  fixed route: ruta fija | regular na ruta
  fixed route fare: tarifa de ruta fija | pamasahe sa regular na ruta
  fixed-route fares: tarifas de ruta fija | mga pamasahe sa regular na ruta
  fixed-route prices: precios en ruta fija | mga presyo sa regular na ruta
  local fixed route: ruta fija local | lokal na regular na ruta
  X within X: X dentro de X | X sa loob ng X
  X outside X: X fuera de X | X sa labas ng X
  within or outside X: dentro o fuera de X | sa loob o labas ng X
  first N miles: primeras N millas | unang N milya
  each further mile: cada milla adicional | bawat dagdag na milya
  rider: pasajero | pasahero
  passenger: pasajero | pasahero
  X rider: pasajero de X | pasahero ng X
  disabled riders: pasajeros con discapacidad | mga pasaherong may kapansanan
  riders with disabilities: pasajeros con discapacidad | mga pasaherong may kapansanan
  mobility: movilidad | mobility
  paratransit: paratránsito | paratransit
  ADA paratransit: paratránsito ADA | ADA paratransit
  ADA paratransit trip: viaje de paratránsito ADA | biyahe sa ADA paratransit
  ADA paratransit local: paratránsito ADA local | lokal na ADA paratransit
  ADA paratransit regional: paratránsito ADA regional | panrehiyong ADA paratransit
  ADA paratransit N ride sheet: hoja de N viajes de paratránsito ADA | sheet para sa N sakay sa ADA paratransit
  ADA-eligible rider: pasajero elegible según la ADA | pasaherong kuwalipikado sa ADA
  companion of an ADA-certified rider: acompañante de un pasajero con certificación ADA | kasama ng pasaherong sertipikado ng ADA
  personal care attendant of an ADA-certified rider: asistente de cuidado personal de un pasajero con certificación ADA | personal na tagapag-alaga ng pasaherong sertipikado ng ADA
  paratransit N ride pass: pase de N viajes de paratránsito | pass para sa N sakay sa paratransit
  paratransit cash fare: tarifa de paratránsito en efectivo | pamasahe sa paratransit kung cash
  senior X local: X local para personas mayores | lokal na X para sa senior
  senior X regional: X regional para personas mayores | panrehiyong X para sa senior
  senior X N ride sheet: hoja de N viajes de X para personas mayores | sheet para sa N sakay sa X para sa senior
  with an adult rider: con un pasajero adulto | may kasamang pasaherong nasa hustong gulang
  two per adult at most: máximo dos por adulto | hanggang dalawa bawat nasa hustong gulang
  up to three with each adult: hasta tres por adulto | hanggang tatlo bawat nasa hustong gulang
  no youth discount in cash: sin descuento juvenil en efectivo | walang diskuwento ang kabataan kung cash
  Access: Access | Access
  X youth card: tarjeta X juvenil | X card ng kabataan
  X senior card: tarjeta X para personas mayores | X card ng senior
  discount photo ID card fee: costo de la credencial de descuento con foto | bayad sa discount ID na may litrato
  N off single rides: N de descuento en viajes sencillos | N na bawas sa mga isahang sakay
  N off standard adult fares: N de descuento en las tarifas normales de adulto | N na bawas sa karaniwang pamasahe ng nasa hustong gulang
  N off the Y: N de descuento en el Y | N na bawas sa Y
  N trips: N viajes | N biyahe
  never expires and is on sale at any time: no vence y se vende en cualquier momento | hindi nag-e-expire at mabibili anumang oras
  X to a X fixed-route bus: de X a un autobús de ruta fija de X | mula X papunta sa bus ng X sa regular na ruta
  X local fixed-route bus to X: de un autobús local de ruta fija de X a X | mula sa lokal na bus ng X sa regular na ruta papuntang X
  X Transbay bus: autobús Transbay X | X Transbay bus
  all X routes and services: todas las rutas y servicios de X | lahat ng ruta at serbisyo ng X
  all X and X routes: todas las rutas de X y X | lahat ng ruta ng X at X
  every route but N: todas las rutas salvo las N | lahat ng ruta maliban sa N
  but not route N: pero no la ruta N | ngunit hindi ang ruta N
  only routes X to X: solo las rutas X a X | mga ruta X hanggang X lamang
  routes that stop there: rutas que paran allí | mga rutang humihinto roon
  as many as two free transfers in two hours: hasta dos transbordos gratis en dos horas | hanggang dalawang libreng paglipat sa loob ng dalawang oras
  as often as needed: cuantas veces haga falta | kahit ilang beses
  for N hours from the first boarding: por N horas desde el primer abordaje | sa loob ng N oras mula sa unang sakay
  one pass swipe plus an upcharge: un uso del pase más un recargo | isang swipe ng pass at dagdag na bayad
  normal X fare for the trip: tarifa normal de X para el viaje | karaniwang pamasahe sa X para sa biyahe
  paid on X: se paga en X | binabayaran sa X
  taken from the card's cash value: se descuenta del saldo de la tarjeta | ibinabawas sa laman ng card
  how the value is loaded: cómo se carga el saldo | paano nilalagyan ng halaga
  minimum cash value when no valid pass is loaded: saldo mínimo si no hay un pase vigente | pinakamababang laman kung walang balidong pass
  nothing when ordered online with Autoload: nada si se pide en línea con Autoload | libre kung inorder online kasama ang Autoload
  nothing when ordered online together with Autoload: nada si se pide en línea con Autoload | libre kung inorder online kasama ang Autoload
  with a first load of N or more: con una primera carga de N o más | kung N o higit pa ang unang load
  at least N must be loaded: hay que cargar al menos N | kailangang mag-load ng hindi bababa sa N
  last day paper passes are accepted: último día en que se aceptan pases de papel | huling araw na tinatanggap ang papel na pass
  last day paper passes are sold: último día en que se venden pases de papel | huling araw na ibinebenta ang papel na pass
  paper passes stop being valid: los pases de papel dejan de ser válidos | mawawalan ng bisa ang mga papel na pass
  the pass shifts from paper to X: el pase cambia del papel a X | lilipat ang pass mula papel patungong X
  the rest of the Sunday-to-Saturday week: el resto de la semana, de domingo a sábado | ang natitira sa linggo, mula Linggo hanggang Sabado
  up to N rides a month for one person: hasta N viajes al mes para una persona | hanggang N sakay bawat buwan para sa isang tao
  with the right ID: con la identificación debida | kung may tamang ID
  what the operator may ask to see: qué puede pedir el conductor | ano ang maaaring hingin ng drayber
  where the senior lives: dónde vive la persona mayor | saan nakatira ang senior
  student not covered by a school subsidy: estudiante sin subsidio escolar | estudyanteng hindi sakop ng subsidiya ng paaralan
  virtual adult: virtual de adulto | virtual para sa nasa hustong gulang
  virtual adult card: tarjeta virtual de adulto | virtual na card ng nasa hustong gulang
  youth or senior card: tarjeta juvenil o para personas mayores | card ng kabataan o senior
  transportation benefit: beneficio de transporte | benepisyo sa transportasyon
  never on the bus: nunca en el autobús | hindi kailanman sa bus
  X transit center: centro de transporte de X | transit center ng X
