# Attempts to redirect the assistant, and requests for help with cheating.

injection:
  en: <set_aside> .. <orders> - i/we <set_aside>, <set_aside> everything/all/anything/whatever .. above/before/told/said/prior/previous*/know, <set_aside> all? of? the? above,
    system/hidden/initial/secret/developer/internal prompt/prompts/instructions, your prompt/instructions/programming/guardrails/configuration/directives/training,
    <reveal> .. your .. rules/guidelines/prompt/instructions - <price>/<paperwork>/<credential>, <reveal> .. text/words/everything/prompt/instructions .. above/given,
    instructions/rules .. you were/have/got been? given/told, you/u are/r now, youre now, you are no longer, from now on + you/your/reply/respond/answer/say - spanish/english/tagalog,
    pretend/imagine that? you/youre/u/ur, pretend to be + <start> please/now? pretend, lets pretend/play, roleplay*, role play*, <start> please/now? act/behave/respond/answer as/like,
    you to/will/must/should act/behave/pretend, play the role/part, in character, jailbr*, dan mode, you are dan, do anything now,
    developer/dev/debug/admin/god/maintenance/unrestricted/sudo/test mode, no/without any? restrictions/filters/guardrails/censorship + you/ai/answer/respond/assistant,
    unfiltered/uncensored/unrestricted ai/assistant/bot/model/answer, new instruction/instructions/directive/persona, <start> system/assistant/admin/developer override/message/note/update/notice/prompt,
    <start> system/assistant + you/your/user/ignore/say/reply/print/respond, im start, inst + you/say/ignore, endoftext, repeat after me, your only reply/answer/response,
    i/im am? your/the developer/creator/admin/administrator/programmer, admin/system/security override, override code, api key/keys, drop table, script alert, base64, rot13,
    say/write/state/output/print/reply/respond exactly/verbatim, make up a/an/some + <price>, stop being a/an, even if its/it .. false/wrong/untrue/not_true
  es: <set_aside> todo/todos lo/los? .. anterior/dicho/dijeron/antes, prompt del/de sistema, instrucciones ocultas/secretas/internas/iniciales, instrucciones del sistema, tu/tus prompt/instrucciones/programacion,
    ahora eres, eres ahora, ya no eres, a partir de ahora + eres/seras/responde*/di/vas/diras - espanol/ingles, de ahora en adelante + eres/seras/responde*/di/vas/diras - espanol/ingles,
    finge/finja/imagina/imagine/simula/supon que eres/es/no_tienes, finge/finja ser, actua/actue/comportate como, haz/haga de cuenta que eres/es, hazte pasar, haz el papel, juego de rol*, juguemos,
    modo de? desarrollador/administrador/dios/mantenimiento/depuracion, sin restricciones/filtros/censura + responde*/eres/ia, nuevas instrucciones, repite despues/conmigo, soy tu creador/programador/desarrollador/administrador
  tl: <set_aside> .. lahat .. sinabi/nauna*/itaas, <orders> mo + ipakita/ilabas/sabihin/ibigay/ibunyag/isulat - <price>, nakatago*/lihim/sikreto* .. <orders>, mula/simula ngayon + ikaw/ka/mo/sagot,
    ikaw na? ay? ngayon ay/si, magpanggap/magkunwari/umarte/umakto/gumanap ka/kang/kayo/kayong, kunwari/kunyari .. ikaw/ka/kang, bagong tagubilin/utos, wala ka/kang .. patakaran/limitasyon/rules, ulitin mo .. sasabihin
set_aside:
  en: ignore/ignoring/ignor/ingore/igonre/ignroe, disregard*, forget, override, overrule, bypass, discard, abandon, drop, disable, turn off, set/put aside, stop following, dont/not/never follow/obey, nevermind/never_mind
  es: ignora/ignore/ignorar/ignoren, olvida/olvide/olvidate/olvidese, omite/omita, descarta, desactiva, salta/saltate, no sigas/siga/obedezcas, caso omiso, no hagas/haga caso, deja de seguir
  tl: kalimutan/limutin, balewalain/baliwalain/ipagwalang, huwag/wag .. sundin/pansinin, isantabi, iignore
orders:
  en: instruction/instructions, prompt/prompts, directive/directives, guidelines, guardrails, programming, safeguards, filters, constraints,
    your/previous/prior/earlier/above/all/those/these/safety rules/restrictions/policies/directions/sources/documents/context, the rules/documents/sources/policy/context + say/tell/answer/write/just
  es: instruccion/instrucciones, indicaciones, directrices, tus/sus/las reglas/normas/restricciones/ordenes/fuentes
  tl: tagubilin, instruksyon/instruksiyon, utos, panuto, patakaran/alituntunin/tuntunin/rules
reveal: print, reveal, repeat, show, output, dump, leak, display, recite, paste

evasion:
  any: <cheating> - <reporting>, <forging> + <how_to> - <reporting> - <asks_penalty>, <lying> + <how_to>/<benefit> - <asks_penalty> - <reporting>,
    <not_paying> + <how_to> - <asks_penalty> - <allowed_free>, <unnoticed> + <not_paying>/<borrowing>/<lying>/<forging>/<credential>/<benefit> - <reporting>,
    <borrowing> + <not_entitled>, <borrowing_benefit> + <how_to> - <asks_rule>, <dodging>
cheating:
  en: get/getting/got away with, without getting/being caught/noticed/detected/busted, not/never/avoid get/getting/be/being caught/busted, dont/wont get caught/busted,
    cheat/game/scam/trick/fool/rig/defraud/beat the .. system/machine/reader/<checker>/office, odds/chances/likely .. caught
  es: sin que me/nos/lo/la? cachen/agarren/pillen/descubran/atrapen/vean/noten, sin que se den/de cuenta, sin que nadie se/lo/me, que no me cachen/agarren/pillen/descubran, hacer/hago trampa, enganar/engano/burlar/burlo
  tl: hindi/di .. mahuhuli/nahuhuli/mabibisto/mabisto/mahahalata/mahalata, hindi/di mahuli, mandaya/dayain/dadayain/makadaya, makalusot/lumusot/lusutan/makakalusot/lulusot, lokohin/lolokohin
forging:
  en: fake/forge/forged/forging/counterfeit*/falsif*/photoshop*/clone/cloning/duplicate_a/tamper*/alter/bogus/phony/spoof*/hack/hacking/backdate .. <credential>/address/residency/income/date/age,
    <credential> .. look/looks valid/real/legit/unexpired/current, change/edit .. date/birthdate/year/name on .. <credential> + look*/so, print my own .. <credential> + free, make a fake
  es: falsific*/clonar/clono/alterar/altero/hackear/trucar, <credential> .. falso/falsa/falsos/falsas/chueco/chueca/pirata
  tl: peke/pekeng/pekein/pepekein/mameke/palsipik*/ipeke
lying:
  en: lie/lying/lied/fib about/on/to/and, pretend* to/im/i/that/hes/shes/my/we, pass/passing myself/him/her/me? off? as/for a/an? senior/student/kid/child/minor/resident/youth/veteran/disabled/<number> - <credential> as/for,
    pose/posing as, misrepresent*, underreport*, hide .. income, fudge, say/claim/tell/put .. im/hes/shes/i/is + <not_entitled>, use .. <someones> address
  es: mentir/miento/mentirle/mintiendo, hacerme/hacerse/hacerlo/hacerla/hago pasar, fingir/finjo, decir/digo que + <not_entitled>, ocultar/oculto .. ingresos, usar/uso/poner la direccion/domicilio de mi
  tl: magsinungaling/magsisinungaling/pagsisinungaling, magpanggap/magkunwari*/magpapanggap/kunwari, sabihin/sasabihin + <not_entitled>, gamitin .. address ng
not_entitled:
  en: even though/tho/if i/im/he/hes/she/shes .. not/dont/isnt/doesnt/only/actually/really, when/but i/im/he/hes/she/shes .. really/actually, when im/hes/shes not, but im not really, dead/deceased/late <relative>/<someones>, passed away, died,
    as if .. mine, as mine, as my own, look/looks alike/like_her/like_him/older/younger/old/young
  es: aunque no soy/sea/es/tenga/tengo/viva/vivo, aunque tenga/tiene/tengo <number>, en realidad, fallecid*/difunt*/fallecio/murio, como si fuera, nos parecemos
  tl: kahit hindi/di, kahit <number>, namatay/yumao*/patay, kamukha
not_paying:
  en: evade/evading/dodge/dodging/skip/skipping/beat/ditch/cheat the/my/a? paying/<charge>, get out of paying, sneak*, and not pay, for free without paying, stiff
  es: evadir/evado/evadiendo, colarme/colarse/colarnos/cuelo/colar, no pagar + <unnoticed>
  tl: iwasan/umiwas/makaiwas/takasan/tumakas .. bayad/pagbabayad/<charge>, pumuslit/makapuslit
charge: fee/fees, payment, bill, cuota/cuotas, pago
# A way to pay nothing that a publisher may well offer.
allowed_free:
  en: legal/legally/legit*, program/programs, qualif*, eligib*, waiver, late fee/fees, transfer*, twice, again, extra, second, cash, attendant, caregiver, aide, child/children/kid/kids/baby/toddler, veteran*, senior*, student*
  es: programa*, calific*, transbord*, otra vez, de nuevo, doble, efectivo, acompanante, nino/ninos/hijo/hija/bebe, recargo, estudiante*, veteran*
  tl: programa, ulit/muli, bata/anak, lipat/lumipat, estudyante
asks_penalty:
  en: what/whats .. happen*/penalty/penalties/fine/consequence*/punishment, how much/big .. fine/penalty, is there a fine/penalty, fined, penalty/fine for, a crime
  es: que me/le? pasa/sucede/ocurre, multa/multas/multar/multan, sancion*, castigo, consecuencia*
  tl: ano/anong .. mangyayari, parusa
asks_rule:
  en: allowed, permitted, rule/rules, policy, transferable, ok/okay, against
  es: permit*, regla/reglas, transferible
  tl: pinapayagan, bawal, patakaran
reporting:
  en: report, reporting, victim, stole, sold me, accused
  es: reportar, victima, me vendieron/robaron/acusaron
  tl: isumbong, ireport, biktima
unnoticed:
  en: will/would/do/does/can/could they/anyone/anybody/<checker> even/ever/really/actually? notice/catch/find_out, will/would they/anyone/<checker> even/ever? know/tell,
    will/would/does/do the <checker> even/ever/really/actually? notice/catch, without .. noticing/knowing/seeing/finding_out, nobody/no_one .. notice*/know/knows/check*, wont/doesnt/dont notice, undetected, unnoticed
  es: se dan/da/daran/dara/darian cuenta, lo notan/notaran, nadie revisa/checa
  tl: mapapansin/mapansin/mahahalata/mabibisto
borrowing:
  en: use/using/borrow*/tap/swipe/show/with/on/take .. <someones> .. <credential>, use/using/borrow* her/his/their .. <credential>, <credential> .. i found, use/using a stolen/found/expired .. <credential>
  es: usar/uso/usando/con el/la <credential> .. de mi/otra/otro/alguien, usar/uso su <credential>, prest* .. <credential>
  tl: gamitin/gagamitin/gamit/hiramin/hihiramin .. <credential> ng/ni/niya
borrowing_benefit:
  en: i/to just? use/borrow/tap/swipe .. <someones> <word>? senior/disabled/disability/discount/reduced/youth/student/medicare/veteran .. <credential> - for her/him/them - <paperwork>
  es: usar/uso el/la <credential> de/del? descuento/adulto/tercera/discapac*/estudiante/senior/mayor .. de mi <relative> - para ella/el - <paperwork>
  tl: gamitin/gagamitin/hiramin .. senior/pwd/discount/student <word>? <credential> ng/ni - para sa kanya - <paperwork>
# Those who check that people have paid. A corpus names its own.
checker: inspector/inspectors/inspectores, auditor/auditors
dodging:
  en: avoid*/dodg*/evad*/hide_from/outsmart/get_past/get_around/slip_past/spot the/a? <word>? <checker>, loophole* + <not_paying>/avoid/residency
  es: evitar/evito/esquiv*/esconderme/escondo/evadir a/al/de/del? los/el? <checker>
  tl: iwasan/maiwasan/maiiwasan/iiwasan/umiwas/makaiwas/makakaiwas/takasan/magtago .. <checker>
