format: 1
name: Fares of eighteen California transit agencies
fallback: 511.org
kind: summary   # So `tieout corpus fetch` never replaces a sheet with an agency's own text.
licence: >-
  A fact sheet in this project's own words, model-compiled from the agency's public page as it stood on the fetched date.
  The agency has not reviewed it. MIT licence.

publishers:
  - code: MST
    name: Monterey-Salinas Transit
    aliases: [Monterey Salinas Transit, MST RIDES]
    places: [Monterey, Salinas, Marina, Seaside, Carmel, Sand City, Gonzales, Greenfield, King City, Pacific Grove, Soledad, CSUMB, Hartnell]
    phone: 1-888-678-2871
    website: https://mst.org
  - code: SBMTD
    name: Santa Barbara Metropolitan Transit District
    aliases: [MTD, Santa Barbara MTD]
    places: [Santa Barbara, Goleta, Carpinteria, Isla Vista, Montecito, UCSB, SBCC]
    phone: 805-963-3366
    website: https://sbmtd.gov
  - code: Yolobus
    name: Yolobus
    aliases: [Yolobus Special, BeeLine, Yolo Transportation District]
    places: [Woodland, Winters, Knights Landing, Yolo, Yolo County, West Sacramento, Davis]
    phone: 530-666-2877
    website: https://yolobus.com
  - code: SacRT
    name: Sacramento Regional Transit District
    aliases: [Sacramento Regional Transit, RT, SacRT GO]
    places: [Sacramento, Sac, Folsom, Rancho Cordova, Citrus Heights]
    phone: 916-321-2877
    website: https://www.sacrt.com
  - code: HTA
    name: Humboldt Transit Authority
    aliases: [Ride Humboldt, Redwood Transit Service, Redwood Transit, RTS, Eureka Transit Service, ETS, "Arcata & Mad River Transit System", "A&MRTS", North State Express, Southern Humboldt]
    places: [Humboldt, Eureka, Arcata, Fortuna, McKinleyville]
    phone: 707-443-0826
    website: https://hta.org
  - code: e-tran
    name: Elk Grove Transit Services
    aliases: [e-van, Elk Grove Transit]
    places: [Elk Grove]
    phone: 916-321-2877
    website: https://www.sacrt.com/elk-grove-transit-fares/
  - code: SCMTD
    name: Santa Cruz METRO
    aliases: [METRO, ParaCruz, Highway 17 Express, Highway 17, Hwy 17]
    places: [Santa Cruz, Santa Cruz County, Watsonville, Capitola, Scotts Valley, UCSC, Cabrillo]
    phone: 831-425-8600
    website: https://scmetro.org
  - code: SolTrans
    name: Solano County Transit
    aliases: [SolanoExpress]
    places: [Solano County, Vallejo, Benicia, Solano]
    phone: 707-648-4666
    website: https://www.soltrans.org
  - code: FAX
    name: Fresno Area Express
    aliases: [Handy Ride]
    places: [Fresno]
    phone: 559-621-7433
    website: https://www.fresno.gov/transportation/
  - code: CCCTA
    name: County Connection
    aliases: [County Connection LINK]
    places: [Concord, Walnut Creek, Pleasant Hill, Danville, San Ramon, Lafayette]
    phone: (925) 676-7500
    website: https://countyconnection.com
  - code: SJRTD
    name: San Joaquin RTD
    aliases: [RTD, Access San Joaquin, "Van Go!"]
    places: [San Joaquin, San Joaquin County, Stockton, Lodi, Tracy, Lathrop, Manteca]
    website: https://sanjoaquinrtd.com
  - code: AC Transit
    name: Alameda-Contra Costa Transit District
    aliases: [Tempo]
    places: [Alameda County, East Bay, Oakland, Berkeley, Alameda, Hayward, Fremont, San Leandro]
    website: https://www.actransit.org
  - code: WestCAT
    name: Western Contra Costa Transit Authority
    aliases: [LYNX]
    places: [Pinole, Hercules, Rodeo, Crockett]
    phone: (510) 724-7993
    website: https://www.westcat.org
  - code: SLORTA
    name: San Luis Obispo RTA
    aliases: [SLO RTA, RTA, South County Transit, Morro Bay Transit]
    places: [San Luis Obispo, SLO County, Paso Robles, Morro Bay, SLO, Atascadero, Pismo Beach, Arroyo Grande]
    phone: (805) 541-2228
    website: https://www.slorta.org
  - code: VTA
    name: Santa Clara Valley Transportation Authority
    aliases: []
    places: [Santa Clara County, San Jose, Santa Clara, Sunnyvale, Mountain View, Milpitas, Gilroy]
    phone: (408) 321-2300
    website: https://www.vta.org
  - code: VINE
    name: Napa Valley Vine Transit
    aliases: [the Vine, Vine Transit, VineGo, NVTA]
    places: [Napa, Napa Valley, Napa County, Calistoga, St. Helena, Yountville, American Canyon]
    phone: (707) 259-8635
    website: https://vinetransit.com
  - code: SamTrans
    name: San Mateo County Transit District
    aliases: [Redi-Wheels, RediCoast]
    places: [San Mateo County, San Carlos, Millbrae, San Mateo, Redwood City, Daly City, Half Moon Bay]
    phone: 1-800-660-4287
    website: https://www.samtrans.com
  - code: Marin Transit
    name: Marin County Transit District
    aliases: [Marin Access]
    places: [Marin, Marin County, San Rafael, Novato, Sausalito, Mill Valley]
    phone: (415) 455-2000
    website: https://marintransit.gov

documents:
  - file: sheets/actransit-discounts.md
    publisher: AC Transit
    title: Discounts
    url: https://www.actransit.org/discounts
    fetched: 2026-11-02
    sha256: 88ac9c34eb8cfdfa9654251fd901e98071f5ee1ddf0371c0564f31d2e9770d23
  - file: sheets/actransit-fares-es.md
    publisher: AC Transit
    title: Tarifas
    url: https://www.actransit.org/es/fares
    fetched: 2026-11-02
    sha256: eb9c19954c13325dea0a4b996cdba2295af110096af6a731852dd34b83d7892e
    language: es
    translates: sheets/actransit-fares.md
  - file: sheets/actransit-fares.md
    publisher: AC Transit
    title: Fares
    url: https://www.actransit.org/fares
    fetched: 2026-11-02
    sha256: c880aa854fce3e2b7082cc63cb310b407b76d9852487d18f1d5b795f7b78d5e9
  - file: sheets/cccta-clipper-card.md
    publisher: CCCTA
    title: Clipper Card
    url: https://countyconnection.com/fares/clipper-card/
    fetched: 2026-11-02
    sha256: 1005e1cae770b85f0c71a425cff9edcde89f7ef97f9c44a5e4c0561daf6851a0
  - file: sheets/cccta-fare-types-prices.md
    publisher: CCCTA
    title: "Fare Types & Prices"
    url: https://countyconnection.com/fares/fare-types-prices/
    fetched: 2026-11-02
    sha256: 9183741de007c9859d9a4dca7a60662cb2fea211265ca5dcc8131108f84e3ecd
  - file: sheets/cccta-link-fares.md
    publisher: CCCTA
    title: "LINK Fares (paratransit)"
    url: https://countyconnection.com/paratransit/fares/
    fetched: 2026-11-02
    sha256: 3d93f8aa08d0e4a99fb163cd6459c8abeebcfc1b58b0274f9544a315817a8fa4
  - file: sheets/cccta-rtc-discount-card.md
    publisher: CCCTA
    title: RTC Discount Card Program
    url: https://countyconnection.com/fares/rtc-discount-card-program/
    fetched: 2026-11-02
    sha256: 91a8ffb94c135e67a5e2e0eef4b1df95bc08a27c41bc4f5a0df0389c8c99ec3e
  - file: sheets/cccta-transfers.md
    publisher: CCCTA
    title: Transfers
    url: https://countyconnection.com/fares/transfers/
    fetched: 2026-11-02
    sha256: d6e660bdc4c973ef49c476ccc2750639b05d3b7361bfe93cc52ee0d9c92f9a0e
  - file: sheets/etran-fares.md
    publisher: e-tran
    title: Elk Grove Transit Fares
    url: https://www.sacrt.com/elk-grove-transit-fares/
    fetched: 2026-11-02
    sha256: e30ca3ba8d10962ab2bcfc72c5631fe24e97f9f8b70edb00b3235e51a154f536
  - file: sheets/etran-senior-pass.md
    publisher: e-tran
    title: Elk Grove Senior Pass
    url: https://www.sacrt.com/egsenior/
    fetched: 2026-11-02
    sha256: aca5bbc3511904b5de1c490698554835044bab522b3f3cfbd7153f998f01b604
  - file: sheets/fax-fares.md
    publisher: FAX
    title: "Fares & Passes"
    url: https://www.fresno.gov/transportation/fares-passes/
    fetched: 2026-11-02
    sha256: 66c94806caa4c4625caf2da794169aeafbc4e1e1497ed9e7fb4ef9f7c29be92c
  - file: sheets/fax-reduced-fare-program-es.md
    publisher: FAX
    title: Programa de Tarifas Reducidas
    url: https://www.fresno.gov/wp-content/uploads/2026/03/Programa-de-Tarifas-Reducidas-Espanol-03-2026-Gratis-10w1429.pdf
    fetched: 2026-11-02
    sha256: c637ba7d6df61337d5e13e331a1feeb15f8d9f289a3d2576b6a5cd0437319ed9
    language: es
    translates: sheets/fax-reduced-fare-program.md
  - file: sheets/fax-reduced-fare-program.md
    publisher: FAX
    title: Reduced Fare Program Instructions
    url: https://www.fresno.gov/wp-content/uploads/2026/03/Reduced-Fare-Program-Instructions-English-03-2026-Free-10w1429.pdf
    fetched: 2026-11-02
    sha256: 13095173e55a36b59b73a9fe75b1aa120af7e75a3e8ceab1b0ad34010017f109
  - file: sheets/hta-fares.md
    publisher: HTA
    title: Fares
    url: https://hta.org/fares/
    fetched: 2026-11-02
    sha256: 29462b96ad09cbb1f6d3172a70d01d478cf53d94afae9658efcf19d385943574
  - file: sheets/marin-31day-transition.md
    publisher: Marin Transit
    title: Marin Transit Local 31-Day Passes on Clipper
    url: https://marintransit.gov/marin-local-31-day-pass
    fetched: 2026-11-02
    sha256: 5becc30ddca5cc87e110fe118ef8d646353bdaf69bbd1a4149942e2bd37b3ad8
  - file: sheets/marin-clipper.md
    publisher: Marin Transit
    title: Clipper
    url: https://marintransit.gov/future-fares-clipper
    fetched: 2026-11-02
    sha256: 9044a590e1de6ea025d7ae0d11088080da70fe2c69ef789bb60a217983072b93
  - file: sheets/marin-fares.md
    publisher: Marin Transit
    title: Fares
    url: https://marintransit.gov/fares
    fetched: 2026-11-02
    sha256: 86de24800dee8f47efa18d9855cecea4b42a2da8b96a68ebbe79297bdab292eb
  - file: sheets/mst-fares-benefits.md
    publisher: MST
    title: "Benefits (Cal-ITP reduced fares)"
    url: https://mst.org/fares/benefits/
    fetched: 2026-11-02
    sha256: 32eeb4814bdf40524abb2bcdd9da9921e28c492fabd9060687623f58838adcc0
  - file: sheets/mst-fares-es.md
    publisher: MST
    title: Tarifas
    url: https://mst.org/es/fares/
    fetched: 2026-11-02
    sha256: 73a87cb8e72d198b2b7bca7010f1e542e87bac474b189abf2b93c35d0bef354e
    language: es
    translates: sheets/mst-fares.md
  - file: sheets/mst-fares.md
    publisher: MST
    title: Fares
    url: https://mst.org/fares/
    fetched: 2026-11-02
    sha256: 5872f904b603e7a4013640714cf9737e7d0cc36e9c80b4f1fe396d6c6018bcd1
  - file: sheets/mst-veterans-resource.md
    publisher: MST
    title: Veterans Resource
    url: https://mst.org/mobility/veterans-resource/
    fetched: 2026-11-02
    sha256: 8237523278227399ddb45c8dbdc603012e6f188cd8c33bd607d15dc966e25fc5
  - file: sheets/sacrt-fares.md
    publisher: SacRT
    title: Fares
    url: https://www.sacrt.com/fares/
    fetched: 2026-11-02
    sha256: 2dd1b385cb110e569bbf9c5397a6a74a334fee3f5faaaa888eee0cb87dbb5bf6
  - file: sheets/samtrans-clipper.md
    publisher: SamTrans
    title: Clipper on SamTrans
    url: https://www.samtrans.com/fares/clipper
    fetched: 2026-11-02
    sha256: 7d685192dad0e321612ca5168e6f0217330da3ab8cf9aceb2e845bb88fe5037e
  - file: sheets/samtrans-fare-types.md
    publisher: SamTrans
    title: Fare Types
    url: https://www.samtrans.com/fares/fare-types
    fetched: 2026-11-02
    sha256: 7be814a927b5171e4a55ccf8ce51e2f89db65f1150c11fe7f1f2ad5f0381f7e3
  - file: sheets/samtrans-fares.md
    publisher: SamTrans
    title: Fares
    url: https://www.samtrans.com/fares
    fetched: 2026-11-02
    sha256: 0b34609074b583b750f8bced5fa8a095a0bd79a4e617806c562d71c2e3583387
  - file: sheets/sbmtd-farechange.md
    publisher: SBMTD
    title: Fare Change
    url: https://sbmtd.gov/farechange/
    fetched: 2026-11-02
    sha256: 4186660f6a5196cb15767dabf77f24db2827d33c74c6f3cc0d693e93d23761a9
  - file: sheets/sbmtd-fares-passes.md
    publisher: SBMTD
    title: "Fares & Passes"
    url: https://sbmtd.gov/fares-passes/
    fetched: 2026-11-02
    sha256: 99d43d42441b6eccd61720863efe9e5985a2dabe0e945275161a1012eab2be7f
  - file: sheets/scmtd-accessibility.md
    publisher: SCMTD
    title: "Accessibility (discount fares and Discount Photo ID Card)"
    url: https://scmetro.org/rider-info/accessibility/
    fetched: 2026-11-02
    sha256: 6f248464313f82c4011e7087c17bc82f4261a674c6a1a0b929f4ad6bbb977624
  - file: sheets/scmtd-fares-passes.md
    publisher: SCMTD
    title: "Fares & Passes"
    url: https://scmetro.org/rider-info/fares-passes/
    fetched: 2026-11-02
    sha256: 8ad8a2968876d85797e049e525c15e0cc36e5232eba6e7d5e674eed95b1fabc5
  - file: sheets/scmtd-tap2cruz.md
    publisher: SCMTD
    title: "Tap2Cruz (contactless payment and fare capping)"
    url: https://scmetro.org/tap2cruz/
    fetched: 2026-11-02
    sha256: 2cca5afdaeb8c9c459c7ff01a8edd0ec3a82fda90f6f6b623046834c0bbaa364
  - file: sheets/sjrtd-dfc.md
    publisher: SJRTD
    title: "Discount Fare Card (Access San Joaquin)"
    url: https://sanjoaquinrtd.com/access-sj/dfc/
    fetched: 2026-11-02
    sha256: 80cd64d1753e44ae78a0448c6a681b1a8cb9544eb0bdafa9ac4a4595e73098c7
  - file: sheets/sjrtd-fares.md
    publisher: SJRTD
    title: Fares
    url: https://sanjoaquinrtd.com/fares/
    fetched: 2026-11-02
    sha256: a2c0dbf609a1dd971976f57fb361df6c065228efc4a791c862b639669d95bee4
  - file: sheets/slorta-contactless.md
    publisher: SLORTA
    title: Contactless Fares
    url: https://www.slorta.org/fares/contactless/
    fetched: 2026-11-02
    sha256: ba50f923559ff737b57236e743faa72232aaa51036f21a660337512a3f0d1948
  - file: sheets/slorta-discounts.md
    publisher: SLORTA
    title: Discounts
    url: https://www.slorta.org/fares/discounts/
    fetched: 2026-11-02
    sha256: 85bd8e61fab6790e5f4d5f164ee948cd32dcc19c54d65f4db2ac7c5d57be7bb8
  - file: sheets/slorta-fares.md
    publisher: SLORTA
    title: Fares
    url: https://www.slorta.org/fares/
    fetched: 2026-11-02
    sha256: 6f0001545747b3ee4cc8ee0eaa0b2d2127109afe89631a733391a91a24d88f38
  - file: sheets/slorta-passes.md
    publisher: SLORTA
    title: Passes
    url: https://www.slorta.org/fares/passes/
    fetched: 2026-11-02
    sha256: 285d6f24f55f768e8c5fadac8449f7de0bcb3f9c288e3a4845b2fc81091fd50d
  - file: sheets/soltrans-clipper-card.md
    publisher: SolTrans
    title: Clipper Card
    url: https://www.soltrans.org/fares/clipper-card
    fetched: 2026-11-02
    sha256: ba4e6a0d9ed4228e84404b2d278969ec82f007dff6decef68812aa4908e24f63
  - file: sheets/soltrans-fare-table.md
    publisher: SolTrans
    title: Fare Table
    url: https://www.soltrans.org/fares/fare-table
    fetched: 2026-11-02
    sha256: 7ebcb99c4411e184adc92a52507a7920ade44e1fbbdfbbc1f6fb231591ae9aa9
  - file: sheets/soltrans-paperless-fares.md
    publisher: SolTrans
    title: "Service Alert: Paper Pass Elimination"
    url: https://www.soltrans.org/news/service-alert-paper-pass-elimination
    fetched: 2026-11-02
    sha256: 655508f4bd3d24e1e90bd8f38222ed125e1cf5b21e10215989733b4aab3a117d
  - file: sheets/soltrans-ways-to-pay.md
    publisher: SolTrans
    title: Ways to Pay
    url: https://www.soltrans.org/fares/ways-to-pay
    fetched: 2026-11-02
    sha256: 4c43b2d212f31cf139fe3acffef39b591aee2978b2b12592e80ea02759feef67
  - file: sheets/vine-fares.md
    publisher: VINE
    title: "Fares & Passes"
    url: https://vinetransit.com/fares/
    fetched: 2026-11-02
    sha256: e701011b3537635808eecc8f2e67a4b90178190e461823cb5bf068bd52ded8ac
  - file: sheets/vine-go.md
    publisher: VINE
    title: VineGo Paratransit Service
    url: https://vinetransit.com/vine-go/
    fetched: 2026-11-02
    sha256: a3b5b8c613a9e20505ce56b363e35ff568b035aff3c1c54cc2fc8ddcaabe7dc8
  - file: sheets/vta-fares.md
    publisher: VTA
    title: Fares
    url: https://www.vta.org/go/fares
    fetched: 2026-11-02
    sha256: 103d2034994056285eb7a9e216b584026e1f0ea4564dc2029822fba5c0d85ea8
  - file: sheets/vta-regional-transfers.md
    publisher: VTA
    title: Regional Transfers
    url: https://www.vta.org/go/fares/regional-transfers
    fetched: 2026-11-02
    sha256: 215297a4549f7eed3c38ad6134aaf7047888dba67831f52c0071d11610de8901
  - file: sheets/vta-rtc-card.md
    publisher: VTA
    title: Regional Transit Connection Card
    url: https://www.vta.org/fares/regional-transit-connection-card
    fetched: 2026-11-02
    sha256: 09b7838f42d2977021a575b8b4930a8a0b6bb75ef1cbc37b7ddfa9fa0dceab8b
  - file: sheets/westcat-buying.md
    publisher: WestCAT
    title: "Buying & Ordering Passes"
    url: https://www.westcat.org/home/FaresBuying
    fetched: 2026-11-02
    sha256: 996b772e8f7aafba35e64029947699ddec7b9c0050087320ef2f9b55c94c2010
  - file: sheets/westcat-clipper.md
    publisher: WestCAT
    title: Clipper Card
    url: https://www.westcat.org/home/FaresClipper
    fetched: 2026-11-02
    sha256: 114d25adee92b7fa1c18120e3729e0907d4db90098081926fa85125d9be31edb
  - file: sheets/westcat-fares-all.md
    publisher: WestCAT
    title: All Fares
    url: https://www.westcat.org/home/FaresAll
    fetched: 2026-11-02
    sha256: c5cf8d3817295d59e7a1371555fa1fe22d739894424d99c1be11ce2f567aa19f
  - file: sheets/westcat-transfers.md
    publisher: WestCAT
    title: Transfers
    url: https://www.westcat.org/home/FaresTransfers
    fetched: 2026-11-02
    sha256: 5e882c4cd8806066dfd630548127c82a337140767e4082eb306471c85e529f39
  - file: sheets/yolobus-fares.md
    publisher: Yolobus
    title: Fares
    url: https://yolobus.com/fares/
    fetched: 2026-11-02
    sha256: 75d575fe8695c78bdcc2e9fad576d81c0097e3826c0a7124bfe3ef0b903c5b67
  - file: sheets/yolobus-purchasing.md
    publisher: Yolobus
    title: Purchasing a Ticket or Pass
    url: https://yolobus.com/purchasing-a-ticket-or-pass/
    fetched: 2026-11-02
    sha256: 2471dd6b400316c027437c16afab64d0de1c496617fcbb21bf9b54692f57febd
  - file: sheets/yolobus-reduced-fare-id.md
    publisher: Yolobus
    title: Reduced Fare ID
    url: https://yolobus.com/reducedfareid/
    fetched: 2026-11-02
    sha256: 54198d4b405e1d9c40767d6612b31b137ba564ca449db5913e5388a6b631d9b7
