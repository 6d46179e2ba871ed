# The labels of any table of fees, as `English: Spanish | Tagalog`. No fluent speaker has reviewed them.
# N is a figure, X a proper name, D a date and Y another label.
# Labels joined by commas, brackets, `and` or `or` need no entry.

# Who
adult: adulto | nasa hustong gulang
adults: adultos | mga nasa hustong gulang
regular adult: adulto con tarifa regular | regular na nasa hustong gulang
senior: persona mayor | senior
seniors: personas mayores | mga senior
youth: joven | kabataan
child: niño | bata
children: niños | mga bata
young children: niños pequeños | maliliit na bata
student: estudiante | estudyante
students: estudiantes | mga estudyante
college students: estudiantes universitarios | mga estudyante sa kolehiyo
disabled: persona con discapacidad | may kapansanan
person with a disability: persona con discapacidad | taong may kapansanan
person with disabilities: persona con discapacidad | taong may kapansanan
people with disabilities: personas con discapacidad | mga taong may kapansanan
persons with disabilities: personas con discapacidad | mga taong may kapansanan
Medicare: Medicare | Medicare
Medicare recipients: beneficiarios de Medicare | mga tumatanggap ng Medicare
X card holder: titular de tarjeta de X | may X card
X cardholder: titular de tarjeta de X | may X card
X card holders: titulares de tarjeta de X | mga may X card
X cardholders: titulares de tarjeta de X | mga may X card
veteran: veterano | beterano
veterans: veteranos | mga beterano
military: militar | militar
active military: militar en servicio activo | aktibong militar
companion: acompañante | kasama
attendant: asistente | tagapag-alaga
personal care attendant: asistente de cuidado personal | personal na tagapag-alaga
eligible personal care attendant: asistente de cuidado personal elegible | kuwalipikadong personal na tagapag-alaga
general public: público general | pangkalahatang publiko
employee: empleado | empleyado
employees: empleados | mga empleyado
staff: personal | kawani
faculty: profesorado | mga guro
spouse: cónyuge | asawa
dependent: dependiente | dependent
resident: residente | residente
nonresident: no residente | hindi residente
non-resident: no residente | hindi residente
international: internacional | internasyonal
low income: bajos ingresos | mababang kita
professional: profesional | propesyonal

# Ages
age: edad | edad
minimum age: edad mínima | pinakamababang edad
age N: N años | edad N
ages N: N años | edad N
aged N: N años | edad N
ages N to N: de N a N años | edad N hanggang N
age N+: N años o más | edad N pataas
ages N+: N años o más | edad N pataas
age N and over: N años o más | edad N pataas
age N and older: N años o más | edad N pataas
age N or older: N años o más | edad N pataas
ages N and up: N años o más | edad N pataas
N and over: N o más | N pataas
N and older: N años o más | edad N pataas
N or older: N años o más | edad N pataas
age N and under: N años o menos | edad N pababa
ages N and under: N años o menos | edad N pababa
N and under: N años o menos | edad N pababa
N and younger: N años o menos | edad N pababa
under age N: menor de N años | wala pang N taong gulang
child under N: niño menor de N años | batang wala pang N taong gulang
children under N: niños menores de N años | mga batang wala pang N taong gulang
children age N and under: niños de N años o menos | mga batang edad N pababa
child N inches or shorter: niño de N pulgadas o menos | batang N pulgada o mas mababa
children under N inches tall: niños de menos de N pulgadas | mga batang wala pang N pulgada ang taas
seniors N+: personas de N años o más | mga senior na edad N pataas
seniors N and over: personas de N años o más | mga senior na edad N pataas
K-12th grade: de kínder al grado 12 | kinder hanggang grade 12
K-12: K-12 | K-12

# Amounts
free: gratis | libre
currently free: gratis por ahora | libre sa ngayon
no charge: sin costo | walang bayad
nothing: nada | wala
none: ninguno | wala
none listed: no se indica | walang nakalista
no price listed: no se indica precio | walang nakalistang presyo
not offered: no se ofrece | hindi iniaalok
not available: no disponible | hindi available
not applicable: no aplica | hindi naaangkop
yes: sí | oo
no: no | hindi
price: precio | presyo
prices: precios | mga presyo
cost: costo | halaga
amount: importe | halaga
total: total | kabuuan
rate: tarifa | singil
rates: tarifas | mga singil
fee: cuota | bayarin
fees: cuotas | mga bayarin
charge: cargo | singil
late fee: recargo por atraso | multa sa pagkahuli
card fees: costo de las tarjetas | mga bayad sa card
regular: regular | regular
basic: básica | batayan
standard: estándar | karaniwan
discount: descuento | diskuwento
discounts: descuentos | mga diskuwento
discount price: precio con descuento | presyong may diskuwento
discount on X: descuento en X | diskuwento sa X
half price: mitad de precio | kalahating presyo
N off: N de descuento | N na bawas
refund: reembolso | refund
refunds: reembolsos | mga refund
no refund: sin reembolso | walang refund
benefit: beneficio | benepisyo
prepaid: prepagado | prepaid
minimum: mínimo | pinakamababa
maximum: máximo | pinakamataas
quantity: cantidad | dami
N to N: de N a N | N hanggang N
N through N: de N a N | N hanggang N
N or more: N o más | N o higit pa
N or fewer: N o menos | N o mas kaunti
up to N: hasta N | hanggang N
N cards: N tarjetas | N card
Y only: solo Y | Y lamang
Y-only: solo Y | Y lamang
formerly X: antes X | dating X

# Paying
cash: efectivo | cash
check: cheque | tseke
personal check: cheque personal | personal na tseke
money order: giro postal | money order
credit: crédito | credit
debit: débito | debit
credit card: tarjeta de crédito | credit card
debit card: tarjeta de débito | debit card
mobile: móvil | mobile
mobile app: aplicación móvil | mobile app
X mobile app: aplicación móvil de X | X mobile app
contactless: sin contacto | contactless
contactless payment: pago sin contacto | contactless na pagbabayad
contactless bank card: tarjeta bancaria sin contacto | contactless na bank card
payment: pago | bayad
payment methods: formas de pago | mga paraan ng pagbabayad
ways to pay: formas de pago | mga paraan ng pagbabayad
payment taken: pagos aceptados | tinatanggap na bayad
card: tarjeta | card
card type: tipo de tarjeta | uri ng card
cards offered: tarjetas que se ofrecen | mga card na iniaalok
X card: tarjeta X | X card
a X card: una tarjeta de X | X card
with a X card: con tarjeta X | may X card
with the X card: con la tarjeta X | may X card
with X: con X | gamit ang X
new card: tarjeta nueva | bagong card
lost card: tarjeta perdida | nawalang card
plastic card: tarjeta de plástico | plastik na card
physical card: tarjeta física | pisikal na card
virtual card: tarjeta virtual | virtual na card
discount cards: tarjetas de descuento | mga discount card
vending machine: máquina expendedora | vending machine

# Applying
application: solicitud | aplikasyon
eligibility: elegibilidad | pagiging kuwalipikado
who qualifies: quién califica | sino ang kuwalipikado
who gets the discount: quién recibe el descuento | sino ang may diskuwento
requirements: requisitos | mga kinakailangan
new: nuevo | bago
renewal: renovación | pag-renew
replacement: reposición | kapalit
first replacement: primera reposición | unang kapalit
each later replacement: cada reposición posterior | bawat susunod na kapalit
appeals: apelaciones | mga apela
ID: identificación | ID
student ID: credencial de estudiante | student ID
X student ID: credencial de estudiante de X | student ID ng X
with student ID: con credencial de estudiante | may student ID
with valid ID: con identificación vigente | may balidong ID
proof of age: comprobante de edad | patunay ng edad
proof of disability: comprobante de discapacidad | patunay ng kapansanan
must not be expired: debe estar vigente | hindi dapat expired
needs a valid sticker: necesita una calcomanía vigente | kailangan ng balidong sticker
how to get it: cómo obtenerlo | paano ito makukuha
in person: en persona | nang personal
online: en línea | online
by mail: por correo | sa koreo
by phone: por teléfono | sa telepono

does the card expire?: ¿vence la tarjeta? | nag-e-expire ba ang card?
renewal is not needed: no hace falta renovar | hindi kailangang i-renew
renew to get a new card: se renueva para obtener otra tarjeta | mag-renew para makakuha ng bagong card
disability is not permanent: la discapacidad no es permanente | hindi permanente ang kapansanan
adults aged N whose income qualifies: adultos de N años cuyos ingresos califican | mga nasa edad N na pasok ang kita
free for a limited time: gratis por tiempo limitado | libre sa limitadong panahon
physical: física | pisikal
physician: médico | doktor
audiologist: audiólogo | audiologist
chiropractor: quiropráctico | chiropractor
optometrist: optometrista | optometrist
podiatrist: podólogo | podiatrist

# What and where
applies to: se aplica a | para sa
otherwise: en los demás casos | sa iba pang kaso
everyone: todos | lahat
not covered: no cubierto | hindi saklaw
at least N: al menos N | hindi bababa sa N
at most N: como máximo N | hindi hihigit sa N
X customer service office: oficina de servicio al cliente de X | opisina ng serbisyo sa kostumer ng X
X headquarters: sede de X | punong tanggapan ng X
X website: sitio web de X | website ng X
item: concepto | aytem
product: producto | produkto
service: servicio | serbisyo
program: programa | programa
category: categoría | kategorya
type: tipo | uri
condition: condición | kondisyon
terms: condiciones | mga kondisyon
situation: situación | sitwasyon
occasion: ocasión | okasyon
step: paso | hakbang
source: fuente | pinagmulan
notes: notas | mga tala
for: para | para sa
covers: cubre | saklaw
good on: válido en | magagamit sa
what it covers: qué cubre | ano ang saklaw
what happens: qué ocurre | ano ang mangyayari
what is free: qué es gratis | ano ang libre
where: dónde | saan
where it is sold: dónde se vende | saan ito ibinebenta
where it is accepted: dónde se acepta | saan ito tinatanggap
from / to: origen / destino | mula / papunta
address: dirección | address
location: lugar | lokasyon
outlet: punto de venta | bilihan
office: oficina | opisina
city: ciudad | lungsod
City Hall: Ayuntamiento | City Hall
school: escuela | paaralan
phone: teléfono | telepono
contact: contacto | kontak
customer service: servicio al cliente | serbisyo sa kostumer
local: local | lokal
regional: regional | panrehiyon
within X: dentro de X | sa loob ng X
X area: zona de X | lugar ng X

# When
date: fecha | petsa
deadline: fecha límite | huling araw
period: período | panahon
term: período | termino
hours: horario | oras
service hours: horario de servicio | oras ng serbisyo
reservation hours: horario de reservaciones | oras ng pagpapareserba
how long it lasts: cuánto dura | gaano ito katagal
when it can be used: cuándo se puede usar | kailan ito magagamit
right away: de inmediato | kaagad
valid from: válido desde | may bisa mula
valid through: válido hasta | may bisa hanggang
day: día | araw
daily: diario | araw-araw
weekly: semanal | lingguhan
monthly: mensual | buwanan
annual: anual | taunan
1 day: 1 día | 1 araw
1 hour: 1 hora | 1 oras
N day: N días | N araw
N days: N días | N araw
N hours: N horas | N oras
N minutes: N minutos | N minuto
counted from first use: contados desde el primer uso | mula sa unang paggamit
until N AM: hasta las N AM | hanggang N AM
good until N AM: válido hasta las N AM | magagamit hanggang N AM
N a.m. to N p.m.: de N a.m. a N p.m. | N a.m. hanggang N p.m.
Monday to Friday: de lunes a viernes | Lunes hanggang Biyernes
Monday to Friday N AM to N PM: de lunes a viernes, de N AM a N PM | Lunes hanggang Biyernes, N AM hanggang N PM
Saturday N AM to N PM: sábado, de N AM a N PM | Sabado, N AM hanggang N PM
Saturday: sábado | Sabado
Sunday: domingo | Linggo
fall: otoño | taglagas
winter: invierno | taglamig
spring: primavera | tagsibol
summer: verano | tag-init
before D: antes del D | bago ang D
after D: después del D | pagkatapos ng D
from D: desde el D | mula D
January N: N de enero | Enero N
January N, N: N de enero de N | Enero N, N
February N: N de febrero | Pebrero N
February N, N: N de febrero de N | Pebrero N, N
March N: N de marzo | Marso N
March N, N: N de marzo de N | Marso N, N
April N: N de abril | Abril N
April N, N: N de abril de N | Abril N, N
May N: N de mayo | Mayo N
May N, N: N de mayo de N | Mayo N, N
June N: N de junio | Hunyo N
June N, N: N de junio de N | Hunyo N, N
July N: N de julio | Hulyo N
July N, N: N de julio de N | Hulyo N, N
August N: N de agosto | Agosto N
August N, N: N de agosto de N | Agosto N, N
September N: N de septiembre | Setyembre N
September N, N: N de septiembre de N | Setyembre N, N
October N: N de octubre | Oktubre N
October N, N: N de octubre de N | Oktubre N, N
November N: N de noviembre | Nobyembre N
November N, N: N de noviembre de N | Nobyembre N, N
December N: N de diciembre | Disyembre N
December N, N: N de diciembre de N | Disyembre N, N
