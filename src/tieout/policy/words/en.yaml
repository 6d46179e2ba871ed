# English words, so that they are neither taken for Spanish or Tagalog nor respelt as either.
# The English of the other word files counts too, and so do plurals and -ed, -ing and -ly forms.

# Words that show a sentence to be English. Those spelt as a Spanish or Tagalog word (a, at, he, may, me, no) are left out.
grammar: >-
  the is are am was were be been how what which who whom whose where when why much many for and of to i i'm im i've i'd i'll my
  do does did don't dont doesn't doesnt can can't cant could would should will with without in on it it's its this that these
  those there they their them she her his him we our you your from about if or not have had any what's whats how's where's
  get need want than then but by an also still only just please thanks under over after before isn't aren't won't
words: >-
  a at he has may me no so us as up out off per via mo ok okay oh eh hi hey hello yes yeah nope hrs tel pls plz thx ur u bucks
  able above absent access accommodation across act actual actually ad add admin admission adopt advance advice afford
  afternoon again ago agree ahead aid air alarm allow alone along already alright alter alternate alternative always among
  animal anybody anymore anyone anything anyway anywhere apart apartment appear area army around arrange art aside assist
  assume attach attend audit aunt auto automatic average award away awful baby bad bag ball ban band bar base basis bay bear
  beat became bed beep began begin behind believe below beside best bet beyond bigger bike bit black blank board boat body
  bonus book booth border born borrow boss bother bottom bought box boy brand break bridge brief broke broken brought budget
  build built bunch bundle burn bus buses bussing busy button cab cable calculate calendar calm came camera camp campus
  cancel cane cannot capital capped capping care carer carry cart cashier cat catch category caught cause cell census
  central certain certification chair chance chart chat cheap cheaper cheapest chip choice chose circle cite civil claim
  clash clear clerk click client clinic clock closest club coach code coin cold collect com combo comment common community
  commute commuter complete computer concern condition confirmation conflict connect connection consider control convention
  convert copay core corner corridor couple coupon course court coverage crew criteria cross curb cut dad damage dare dark
  data database dead deal dear debt decide decline deep default defer degree delay delete deliver demand deny describe desk
  destination detail determine dial die dime dinner direct direction director disable discontinue discuss dispute division
  doc dog dollar don done down drag draw drink driver drop dry due duty eager earlier early earth easier east edge effect
  eight eighteen eighty either elder elderly electric electronic eleven else emergency employ empty enjoy entire entitled
  entry equal equipment era error escort estimate evade evaluation even evening event ever every everybody everyone
  everything exactly exam exceed exception excuse exempt exist exit expect expense experience expiry express extend
  extension eye face fact faculty fail fair fake false fan fare farm favor feature feed feel feet fell ferry few field
  fifteen fifty figure file final finance financial finish fire fit five fix fixed flag flash flat flex floor fly folks
  follow food foot force forever forget format former forty forward foster found four fourteen fourth fraud fresh freshman
  fun fund further future gain game gap gas gate gave gift girl given glad goes gold gone gonna got gotta gotten grab grad
  grader graduate granddaughter grandkid grandma grandpa grandson grant great gross ground grow guard guess guest guide guy
  hall hand handicap handicapped handle hang happy hat hate head hear heard heart heavy held high higher highway hill hire
  history hit hold hole honor hop hope hot hotel house however huge hundred hurry hurt idea identification ignore ill
  illegal image immigration important inch incorrect increase indeed independent individual ineligible info initial injury
  input inspector install instance institution instruction interest internet into invalid invoice iphone item itself jail
  join journey jump junior kept key kid kiddo kind knee knew known lab label lack lady land lane lap large later latest lay
  lead learn lease least led leg legal length let level liable lie life light line link listen lit load lock log logo long
  longer look loop lose loss lot love lowest luck lunch made major make male manage manager mandatory map marine mark market
  mart master match mate matter max mayor meal meant medi media medicaid medicare medium membership mental mention menu mere
  meter method metro mid middle might mile min mind mine minor minus minute miss mode model modification mom moment mommy
  motor multi multiple mum myself nan nation national navy nearby nearest necessary neither net news nice nickel nine
  nineteen ninety non none noon normal normally nurse obtain odd offline often older oldest one ones onto operate operator
  opt ordinary original otherwise outlet overall overcharge overnight owner pace pack package pad paid pair pan panel pant
  paperless parent park partial participant participate particular party pass passenger past patient patron peak pen penalty
  pending penny pension percent perfect perhaps permit petition phase physician pick picture piece pilot pin place plain
  plan plane plastic plate play plus pocket point pole poor pop port portal post pound power prefer premium prepay present
  press pretty prevent print prior priority private probably process professional profile promo prompt proper prorate
  protect provide public publish pull punch purpose purse push quick quit quite quote race rail rain raise ran range rapid
  rare rate rather read ready real really recent recipient record redeem reduce reduction refer refill refuse regard region
  registration reimburse reject relative release remember remind remote rent repair repeat reply reserve reside residence
  resource respond response restrict result retail retailer retire retiree reuse review ride rider ring rise road rode role
  roll room round route row rule run rural rush safe said salary sales sample sat saw scan schedule scooter score sea search
  season seat section secure seem seen select self semi sense sent separate serial serious serve session set settle seven
  seventeen seventy shall sheet shift ship shop short shot shown shut shuttle side sign simple simply since sir sit site
  situation six sixteen sixty skip sleep slide slip slow smart smartphone snap sneak social soldier solo somebody somewhere
  sooner sophomore sorry sort sound source space spare specific speed spent split spot square stand standard station status
  stay stick stole storage story straight strange strip stub stuck stuff subject subscription success such sue suggest suit
  sum sun super supply support suppose sure surprise swap swipe switch table tablet tag taken talk tall tap tape tapped
  tapping task taxi team tech teen teenager tell ten term terminal test text thank themselves thirteen thirty though thought
  thousand three threshold ticket tie tier till tip title toddler token told toll tonight too took top touch tour tourist
  toward town track trade traffic train transaction transfer transit transport transportation travel treat tried trip
  trolley trouble truck trust tuition turn twelve twenty twin two typical unable undergrad undergraduate unit unless unpaid
  unused update upfront upgrade upon usual validator valley value van various vehicle vendor verification verify version
  versus vet video view virtual visa vision void volume vote voter vs wage waive waiver wanna warn waste water wear weather
  web weekday welcome went whatever wheel whenever whether wide win window wish withdraw withdrawal wonder word worker world
  worry worth yearly yet yo young youngest yourself yr yrs zero zip zone
# A name starts at each of these. So it does at El, La, Los or Las with a capital, within a sentence.
name_starts: santa
places: >-
  los angeles, los gatos, los altos, los banos, los osos, los rios, los medanos, las vegas, las positas, el camino, el cerrito,
  el centro college, el cajon, el monte, el dorado, el sobrante, el paso, el salvador, la jolla, la mesa, la habra, del mar, del norte,
  del rey, de anza, palo alto, contra costa, costa mesa, paso robles, chula vista, rio vista, sierra nevada, nuevo mexico,
  san francisco/diego/jose/luis/mateo/rafael/ramon/leandro/pablo/bruno/carlos/joaquin/benito/bernardino/marcos/juan/pedro/lorenzo,
  san luis obispo, chico state, cuesta college, po box, ba degree, medi-cal, california, mexico
