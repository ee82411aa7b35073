"""English words around phone numbers, addresses, emails and business cards."""

EXTENSION = r"ext\.?|x"
_PHONE = (
    r"(?<![a-z])(?:t[eé]l(?:[eé](?:phone|fono?|foon))?|(?:cell ?)?phone|ph|mob(?:ile?)?|m[oó]vil"
    r"|cell|handy|portable|h/?p|(?:tele)?fax|whatsapp|landline|hotline|careline"
    r"|direct(?: line)?)(?![a-z])(?: ?(?:number|no\b))?"
)
PHONE_NOUNS = rf"{_PHONE}|\bnumber"
PHONE_ASKED = rf"{_PHONE}|(?:your|his|her|their|'s) number|\b(?:call|reach) you"
PHONE_LABEL = (
    rf"{_PHONE}|(?:^|[\s|])(?:[tmfpocdw]|office|home|work)(?=[ .:])|^[tmfp]"
    r"|\b(?:my|his|her|your|their|our|\w+'s|new|work|home|contact|office) number"
    r"|\b(?:call|ring|dial|text|reach(?:ed)?|contact)(?: [a-z]+){0,3}"
)
AFTER_LABEL = r"'s| is| was| at| on| to| now"
OTHER_NUMBER = (
    r"(?<![a-z])(?:invoice|inv|receipt|rcpt|order|bill|ref(?:erence)?|isbn|issn|ean|upc|sku|gst|vat"
    r"|tax|reg|co|company|serial|s/n|item|doc(?:ument)?|trans(?:action)?|tracking|version|id|batch"
    r"|lot|part|model|ticket|terminal|slip|barcode|total|doi|case|cb)(?![a-z])(?:[ .]*(?:number|no"
    r"|id|code|-1[03]))?"
)
IS = r" is"
QUANTITY = r"[%:]\d|%|,\d{2,3}\b| ?(?-i:km|kg|dollars|euros|pounds|won|yen|people|times)"
SPOKEN_CUE = r"\b(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b"
AT = r"@|[©®](?<=\w.)(?=[a-z])|[\[({] ?at ?[\])}]"
EMAIL_NOUNS = r"e-?mail(?: address)?|\baddress"
DOT = r"[\[(]dot[\])]| dot "
NOT_A_CARD = (
    r"\b(?:sub-?total|total\b\W*(?:\d|(?m:$))|receipt|invoice|cashier|qty|dear|sincerely|regards"
    r"|tickets?|admission|rsvp|agenda|questions\?|thank you|for (?:sale|rent)|reward|last seen)"
    r"|(?m:^)(?:subject|from|to):"
)
JOB_TITLE = (
    r"\b(?:c[etfoim]o|[se]?vp|president|(?:co-?)?founder|director|manager|head|chief|lead|officer"
    r"|engineer|developer|designer|architect|consultant|analyst|partner|associate|owner|professor"
    r"|lecturer|researcher|fellow|attorney|lawyer|solicitor|barrister|counsel|accountant|agent"
    r"|broker|advis[eo]r|executive|representative|coordinator|assistant|editor|producer|chef"
    r"|\w+(?:ologist|grapher|ician|apist)|(?:scient|special|dent|art|styl|flor|strateg|journal)ist"
    r"|surgeon|nurse|teacher|coach|trainer|plumber|realtor|principal|chair\w*|secretary|recruiter"
    r"|supervisor|administrator|planner|writer|illustrator|curator|buyer|roaster|barista|baker"
    r"|geschäftsführer\w*|leiter\w*|direct(?:eur|rice|ora)|gerente|ingénieur\w?|responsable)\b"
)
COMPANY = (
    r"\b(?:inc|ltd|limited|ll[cp]|plc|gmbh|ag|s\.a|sarl|srl|b\.?v|pty|bhd|corp\w*|co|company|group"
    r"|holdings|partners|associates|studios?|labs?|technologies|solutions|systems|consulting"
    r"|university|institute|college|hospital|clinic|bank|agency|foundation|industries|services"
    r"|ventures|capital|media|logistics|robotics|architects|roasters|caf[eé]|bakery|sons)\b"
)
NOT_A_FIELD = (
    r"www\.|\.(?:com|org|net|io)\b|[@:：]|\d{3}|^(?:e-?mail|tel\w*|phone|mob(?:ile)?|cell|fax"
    r"|office|direct|address)?\W*$"
)
FIRM = r"\b(?:ltd|inc|llc)\b"
ADDRESS_NOUNS = r"address"
