"""The words with which the wearer names the place where they are."""

import re

from lapel_shared import language


def name_given(text: str) -> str:
    """ "This is my office" gives "the office". Words that name no place give ""."""
    namings = (naming for each in language.every("life.PLACE_NAMINGS") for naming in each)
    if not (said := next(filter(None, (re.match(n, text, re.I) for n in namings)), None)):
        return ""
    name = re.sub(r"(?i)^(?:my|our) (?=home$|\S+['’]s? )", "", said["name"])
    return re.sub(r"(?i)^(?:my|our|the) ", "the ", name)
