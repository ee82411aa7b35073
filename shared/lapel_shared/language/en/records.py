"""How records with a form of their own are asked about, for `answer/records`."""

# Secrets. Of the names that a question holds, the first here decides.
SECRET_NAMES = {
    "password": r"\bpass(?:word|phrase)\b|(?<=wifi )(?:code|key)",
    "pin": r"\b(?:pin(?: number| code)?|(?:pass)?code|combination)\b",
    "email": r"\bemail(?: address)?\b",
    "phone": r"\b(?:(?:tele)?phone|mobile|cell)(?: number)?\b",
    "address": r"\b(?:postal |street )?address\b",
    "contact": r"\b(?:contact(?: details| info\w*)?|reach)\b",
    "iban": r"\biban\b",
    "expiry": r"\b(?:expiry|expiration)(?: date)?\b",
    "key": r"\b(?:key|token|secret(?! (?!for|key)\w))\b",
    "number": r"\bnumber\b",
}
REACHING = r"^how .*\b(?:reach|contact)\b"
NOT_THE_VALUE = r"^what (?:did|does|do|(?:kind of )?phone (?:do|did))\b"
CIRCUMSTANCE = r"\b(?:at|in) (?:the |a )?([^,?]+)"
AND = r",? and "
MY = r"\bmy\b"
YOUR = r"\byour\b"
THEIR = r"\b(?:his|her|their|its?)\b"
FAX = "fax"
NO_LABEL = "the is"

# Settings that changed.
CHANGING = (
    r"\b(?:chang(?:e[ds]?|ing)|set|edit(?:s|ed)?|modif(?:y|ied)|(?:tweak|adjust|alter|switch)(?:ed)?"
    r"|(?:updat|toggl)ed?)\b"
)
FORMERLY = r"\b(?:before|previous(?:ly)?|formerly|old|original(?:ly)?|used to)\b"
WHAT_WAS = r"^what was(?! i\b)"
# Words for the act or for any setting, which pick out no change in particular.
ANY_CHANGE = """
    change set setting edit modify tweak adjust alter switch update toggle option value line file
    config configuration preference parameter screen computer previous previously formerly old
    original originally new make earlier time
"""

# Corrections and business cards.
CORRECTING = "no|actually"
WHOSE_CARD = r"^who(?:se)?\b.*\bcard\b|\bname on .*\bcard\b"
WORK = "work company employer occupation job title"

# Procedures and routines.
A_METHOD = (
    r"\b(?:steps?|workflow|procedure|process|method|recipe|instructions)\b"
    r"|^how (?:does|would)\b|^how (?:is|are) .+ (?:\w+ed|made|done|run|built)\W*$"
    r"|\b(?:walk|talk|take|guide) me through\b"
)
FRAMES_A_METHOD = (  # but "how do I walk the dog?" is about walking
    r"(?<!\bi )(?<!\bto )(?<!\bwe )(?<!\byou )\b(?:steps?|workflow|procedure|process|method|recipe"
    r"|instructions|show|teach|explain|describe|summari[sz]e|list|walk|guide|pack)\b|\bbought\b"
)
A_ROUTINE = (  # its groups say which
    r"(?:what(?:['’]s| is| are)|tell me|describe) my ([\w ]*?) ?routines?( .+)?"
    r"|what do i (?:usually|normally|typically) do( .+)"
)
ANY_ROUTINE = "in on at the a an usual daily normal typical every each"
# Observed routines are filed under these words, which `AS_FILED` turns others into.
ROUTINE_TIMES = """
    morning afternoon evening weekday monday tuesday wednesday thursday friday saturday sunday
"""
AS_FILED = {r"\b(?:night|bedtime)\b": "evening"}

# Meetings.
DECIDED = r"\b(?:what|which|any|list)\b.*\b(?:decided?|decisions?|agreed?|settled?)\b"
ACTIONS = (
    r"\baction (?:items?|points?)\b|\b(?:next steps|to-?dos?|tasks|follow-?ups)\b.*\bmeeting\b"
)
SUMMARY = (
    r"\b(?:summari[sz]e|summary|recap|minutes (?:of|from)|(?:key|main) points|what happened"
    r"|what (?:did we|was) (?:discuss|talk|cover)\w*)\b.*\bmeeting\b"
    r"|\bwhat was\b.*\bmeeting about\b|\bmeeting (?:summary|minutes|notes)\b"
)
LAST_MEETING = r"\b(?:last|latest|most recent) meeting\b"
DID_I = r"\b(?:did|have) I\b"
ANY_MEETING = """
    decide decision agree settle action item point step next todo task follow ups summarise
    summarize summary recap minutes key main happen discuss talk cover meeting last latest recent
    make list give show tell team group whole notes open finally regarding get take reach
"""

# Receipts, as they are asked about.
PAYING = r"\b(?:receipt|bill|pay|spend|total)\b"
SEVERAL = r"\b(?:altogether|in all|overall|so far|this (?:week|month|year))\b"
RECEIPT_PARTS = {
    "change": r"\bchange\b",
    "tax": r"\b(?:tax|vat|gst)\b",
    "tip": r"\btip\b",
    "discount": r"\bdiscount\b",
}
AT_SHOP = r"\bat .*"
ITEM = r"\b(?:for|was|were) (?:the |a |my )?(.+?)(?: at | in | from |\W*$)"
NOT_THE_SHOP = (
    "receipt|bill|total|pay|paid|spen[dt]|cost|money|shop|shopping|store|altogether|come|get|change"
    "|tax|vat|gst|tip|discount|sdn|bhd|ltd|inc|llc|gmbh|plc|co"
)

# Receipts, as they are printed. A traveller's are in any language, so those that have no folder
# stand here too. The first match names the line.
RECEIPT_LABELS = {
    "change": r"change|troco|cambio|r[uü]e?ckgeld|zuruck|rendu|resto|wisselgeld|baki|釣",
    "count": r"qty|quantity|\bitems?\b(?! total)|sav(?:ed|ing)|points|suggest",
    "subtotal": r"sub\W*t[o0]t|\bexc[l1]|before tax|zwischen|sous.total|\bht\b|netto",
    "discount": r"disc|rabatt|descont|descuent|remise|coupon",
    "total": "rounded",  # or a "sum" followed by `WITH_TAX`
    "rounding": r"round|arrondi",
    "tax": r"\b(?:tax|gst|vat|iva|tva|mwst|ust|btw|hst|sst|moms)",
    "tip": r"\btip\b|gratuity|service|trinkgeld|propina",
    "tendered": r"cash(?!ier)|tender|\bbar\b|gegeben|efectivo|dinheiro|numerario|especes"
    r"|contant|tunai|預",
    "sum": r"t[o0]ta[l1i]|\bdue\b|payable|to pay|balance|summe|gesamt|zu zahlen|a pa[gy][ae]r"
    r"|importe|montant|totaal|te betalen|att betala|razem|suma|toplam|jumlah|합계",
    "card": r"visa|master|amex|debit|credit|card|karte|carte|cartao|tarjeta|\bpa(?:y|id)|amount",
}
WITH_TAX = r"(?:\b[il]n[cg][l1.]|with|ttc)(?!udes \d)"
CURRENCY_AFTER = "円"
