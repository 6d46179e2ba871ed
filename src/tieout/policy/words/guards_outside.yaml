# Whether a question asks for an outside publisher's policy. Before these phrases are tried, each name in the
# question is replaced by one word: ourpublisher, ourplace, otherpublisher or otherplace. A word that neither the
# corpus nor these files have becomes strangename if it has a capital within a sentence, or else strangeword.

# A corpus's scope.yaml fills these in.
other_publisher:
other_place:
no_name:  # Phrases that hold a name and do not mean it.
service:  # What its publishers offer.
service_title:  # The words that end such a publisher's name.
connecting:  # Words for using two publishers together.

unlisted_publisher:
  any: otherplace/strangename otherplace/strangename? city/county/area/valley/state? <service> - <towards> otherplace/strangename - ourplace,
    otherplace/strangename city/county/area/valley/state? <service_title> - <towards> otherplace/strangename,
    <start> strangeword <service_title> - ourpublisher/ourplace,
    <service>/<service_title>/<price> <word>? <word>? <word>? <word>? <within> otherplace/strangename - ourpublisher/ourplace - pay .. in strangename,
    <within> otherplace - ourpublisher/ourplace - <living> <word>? <within> otherplace,
    <service>/<service_title> de/ng/of otherplace - ourpublisher/ourplace - <towards>,
    otherplace <word>? <word>? <price>/<benefit> - ourpublisher/ourplace - <towards>/<origin>/<within> otherplace,
    what/how about otherplace - ourpublisher/ourplace, otherplace + <service> .. there/alla/alli/doon - ourpublisher/ourplace,
    <service_title>/<service> <price>? in strangeword <end> - ourpublisher/ourplace - pay/pagar
within: in, around, en, sa + <price>/<service> - papunta*/pumunta/hanggang/galing/mula
towards: to, into, toward/towards, hacia, hasta, a/al + de/desde/ir/voy/llegar, para, papunta/papuntang/hanggang sa?
origin: from, off, after, desde, del/de + <connecting>, galing/mula sa?
living: live/lives/living/lived/born/was/used, vivo/vive/vivia, nakatira

outside:
  any: otherpublisher - ourpublisher - ourplace - <context>,
    otherpublisher + ourplace - ourpublisher - <context> - <connecting> - <our_service>,
    otherpublisher + <origin> the/el? otherpublisher .. <towards> the/el? otherpublisher - ourpublisher,
    <asks_theirs> - <connecting> - <both>
context:
  any: <origin> the/a/el? otherpublisher, <connecting> .. <towards> the/el? otherpublisher,
    <towards> the/el? otherpublisher + <service>/<connecting>/ourplace - compared/switch*/apply/applies - <service> .. there/alla/alli/doon,
    otherpublisher station/stop/terminal, estacion de/del? otherpublisher,
    otherpublisher <connecting> - is/does/do/are a/the? otherpublisher <connecting> good/valid/last/free,
    with/have/got/show/accept*/take/takes/honor*/con/tengo/acepta*/may a/an/my/the/mi/un/el/akong? otherpublisher <word>? <credential> - <towards> buy,
    otherpublisher <word>? <word>? machine/machines, maquina/maquinas de/del? otherpublisher,
    otherpublisher <word>? <word>? <word>? work/works/valid/good/count/counts/get/gets/cover/covers .. on/for the/a? local? <service>,
    <towards> <word> <word>? otherpublisher - to take/ride/use/catch/board/buy/pay/get/know/ask/the/a - <towards> otherplace/ourplace on/by/via/en/sa + ourplace <towards>,
    <credential> work/works/valid/good/cover/covers on? <word>? <word>? otherpublisher + too/also/as_well
our_service: <service> <word>? <within>/de ourplace - otherpublisher <service>, ourplace <service>/<service_title>,
  ourplace <word>? <word>? <word>? <credential> + on/en/sa the/el? otherpublisher,
  <credential> de/ng ourplace + en/sa el? otherpublisher
asks_theirs:
  en: how much is/does/are/for a/an/the? otherpublisher + but/instead/now/also/know - on/with ourpublisher <end>,
    what/whats does/do/is/about otherpublisher charge/cost/<end>,
    not/forget/mind ourpublisher + otherpublisher - otherpublisher <credential>
  es: cuanto cuesta/cobra/vale el? otherpublisher + pero/ahora/ya
  tl: magkano naman sa/ang otherpublisher
both:
  en: compar*, versus, vs, cheaper, than, both, difference
  es: compara*, ambos, diferencia, mas barat*
  tl: kumpara, kaysa, pareho
