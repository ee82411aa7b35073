"""The closed word classes and everyday nouns that the English rules lean on."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PARTNERS = _words("wife husband partner girlfriend boyfriend spouse fiance fiancee fiancé fiancée")
FAMILY = PARTNERS | _words(
    """mother father sister brother son daughter grandmother grandfather grandson granddaughter
    aunt uncle cousin niece nephew child kid baby twin stepmother stepfather mother-in-law
    father-in-law sister-in-law brother-in-law dog cat puppy kitten"""
)
ROLES = FAMILY | _words(
    """boss manager supervisor doctor dentist gp therapist physio optician vet landlord landlady
    lawyer accountant hairdresser barber mechanic plumber coach trainer tutor teacher mentor
    assistant friend colleague coworker neighbour roommate flatmate classmate client student"""
)
# Roles that one person at a time fills, so that a new name replaces the old.
SOLE_ROLES = _words(
    """partner mother father boss manager supervisor doctor dentist gp therapist physio optician
    vet landlord landlady lawyer accountant hairdresser barber mechanic plumber"""
)
# Roles that say too little to tell one holder from the next.
COMMON_ROLES = _words("friend colleague coworker neighbour classmate client student cousin kid")
SYNONYMS = dict.fromkeys(PARTNERS, "partner") | {
    "mum": "mother", "mom": "mother", "dad": "father", "grandma": "grandmother",
    "grandpa": "grandfather", "neighbor": "neighbour", "favorite": "favourite",
    "fave": "favourite", "fav": "favourite", "color": "colour", "film": "movie",
    "occupation": "job", "profession": "job", "company": "employer", "workplace": "employer",
}  # fmt: skip
# "My X is Y" has one Y at a time when X ends in one of these.
SOLE_THINGS = _words(
    """name nickname age birthday anniversary job title employer home hometown address car bike
    locker desk office room flat apartment gym bank school university major phone laptop number
    email size type height weight spot space seat plate pharmacy budget salary rent deadline"""
)
OCCUPATIONS = _words(
    """nurse doctor surgeon teacher professor lecturer student engineer developer programmer
    designer architect lawyer solicitor accountant manager director chef cook baker writer author
    editor artist painter photographer actor dancer singer pilot driver farmer plumber carpenter
    mechanic banker consultant analyst researcher scientist dentist pharmacist therapist journalist
    psychologist biologist chemist physicist economist receptionist electrician musician librarian
    technician midwife vet paramedic firefighter officer barista waiter waitress cashier translator
    counsellor counselor coach founder ceo cto assistant worker"""
)
# Capitalised only because they open a sentence, or because they name a time.
NOT_NAMES = _words(
    """i me my mine we us our you your he him his she her it its they them their this that these
    those there here the a an some any each every all both no none one another other such what
    which who whose where when why how whatever whoever everyone everybody everything someone
    somebody something anyone anybody anything nobody nothing and but or so if as because though
    although while since then now also just still even only really actually never always often
    sometimes usually maybe yes yeah yep oh ok okay well hey hi wow thanks please sorry sure glad
    people kids children life love family nature music art time work things not do does did don
    let can could would should will must gotta gonna wanna definitely totally absolutely in on at
    for with to from by of note todo tip warning example today tomorrow yesterday tonight monday
    tuesday wednesday thursday friday saturday sunday most many more much is are was were
    home back late tired done ready fine good great vegan vegetarian night noon"""
)
# An object that starts so points at something outside its sentence, or at nothing.
EMPTY_OBJECTS = _words(
    """it its that this these those them they their you your him her his he she me us we i what
    how when where why who which whatever there here so such too all both everything anything
    something nothing one some any more about with in on at of for by as and but to through around
    along out up off well hard together myself no not fear denial hope peace pain harmony moment
    past present future idea way thought fact sound look feeling part role big huge major key
    important vital crucial volumes same other rest chance time question point problem ton lot
    lots much"""
)
# What follows "I am" with a capital and yet is no name.
PEOPLES = _words(
    """american english british irish scottish welsh french german dutch spanish portuguese italian
    greek polish swedish danish norwegian finnish swiss russian ukrainian turkish indian pakistani
    chinese japanese korean vietnamese thai filipino australian canadian mexican brazilian nigerian
    kenyan egyptian african asian european jewish muslim catholic hindu buddhist sikh"""
)
# Verbs that open a step of a procedure.
ACTIONS = _words(
    """add adjust allow apply arrange ask attach back bake beat blend boil book bring brown brush
    build call change check choose chop clean clear click clone close combine commit configure
    confirm connect cook cool copy cover crack create cut delete deploy descale dice dip disable
    disconnect discard do download drag drain drizzle drop dry edit email empty enable ensure enter
    export feed fill find finish fit flip flush fold follow freeze fry garnish get give go grab
    grate grease grill grind hang head heat hit hold import insert install keep knead launch lay
    leave let lift load lock log look loosen lower make mark mash measure melt merge mix mount move
    note notify open pack pay peel pick place plug pop pour preheat prepare press print pull pump
    push put read reboot record reduce refill release remove repeat replace reset rest restart
    return review rinse roast roll rotate rub run saute sauté save scan scoop screw scrub season
    select send serve set shake shut sift sign simmer slice slide soak spray spread sprinkle
    squeeze start steep stir stop strain stretch submit swipe switch tag take tap tell test tie
    tighten toast top toss transfer trim try turn type undo unlock unplug unscrew update upload
    use verify visit wait walk warm wash water weigh whisk wipe wrap write"""
)
