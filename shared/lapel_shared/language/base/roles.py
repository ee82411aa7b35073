"""The roles that people fill. Slots are named by these in every language."""

from lapel_shared.text.terms import word_set

PARTNERS = word_set(
    "wife husband partner girlfriend boyfriend spouse fiance fiancee fiancé fiancée"
)
FAMILY = PARTNERS | word_set(
    """mother father sister brother son daughter grandmother grandfather grandson granddaughter
    aunt uncle cousin niece nephew child kid baby twin stepmother stepfather mother-in-law
    father-in-law sister-in-law brother-in-law dog cat puppy kitten"""
)
# Roles that one person at a time fills, so that a new name replaces the old.
SOLE_ROLES = word_set(
    """partner mother father boss manager supervisor doctor dentist gp therapist physio optician
    vet landlord landlady lawyer accountant hairdresser barber mechanic plumber"""
)
# Roles that say too little to tell one holder from the next.
COMMON_ROLES = word_set("friend colleague coworker neighbour classmate client student cousin kid")
