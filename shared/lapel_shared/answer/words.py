"""The everyday vocabulary that questions and their answers share."""

import re

from lapel_shared.language.en.words import MONTHS, NOT_NAMES, OCCUPATIONS, ROLES, SYNONYMS
from lapel_shared.text.terms import UNSPACED, stem, terms


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


def _groups(text: str) -> list[frozenset[str]]:
    return [_stems(group) for group in text.split("|")]


HAN = re.compile(f"[{UNSPACED}]")
# Words that frame a question and that no answer need repeat.
FRAMING = _stems(
    """please tell remind remember know kind type sort thing stuff something anything exactly ever
    last latest recent recently currently current now still usually often many much long list name
    called mention say describe according share happen one ago far today else might likely used"""
)
# Verbs that an answer often puts another way.
LIGHT = _stems(
    """get go make take give put leave keep see come use want need think feel find plan decide start
    begin attend receive pay cost spend first new next time day date year month favourite favorite
    like try wear help look due together total altogether"""
)
_ALIKE = _groups(
    """buy purchase order | live reside | work job employer occupation profession | like
    love enjoy favourite favorite fave fav prefer fan | child kid son daughter | doctor gp |
    mother mum mom | father dad | grandmother grandma | grandfather grandpa | film movie |
    bike bicycle | start begin launch | finish complete end | fix repair mend | allergy
    allergic | pay cost spend charge | photo picture pic | flat apartment | holiday vacation
    trip | dog puppy pup | cat kitten | boss manager | see visit meet | shop store | phone
    mobile | glasses spectacles | birthday born | recommend suggest | lead run head manage
    charge | colour color | neighbour neighbor | marry wedding | talk speak chat | lend
    borrow loan | eat breakfast lunch dinner | leave depart | arrive land | fly flight |
    sofa couch | pet dog cat puppy kitten | due deadline"""
)
# Groups whose first word stands for any of the others, which do not stand for each other.
_GENERAL = _stems("child kid pet eat")
_TRADE = _stems("occupation profession")
# Close in meaning to an embedding, and the opposite to a person.
_OPPOSED = _groups(
    """buy sell | win lose | start finish | open close | arrive depart | like hate | love hate
    | breakfast lunch dinner | find lose | front back | join quit"""
)
PEOPLE = frozenset(map(stem, ROLES | {"mum", "mom", "dad", "grandma", "grandpa", "neighbor"}))
_NOT_NAMES = NOT_NAMES | {month.lower() for month in MONTHS} | {"photo", "saw", "met", "had", "got"}

COLOUR = re.compile(
    r"\b(?:(?:dark|light|bright|pale) )?(?:red|orange|yellow|green|blue|purple|violet|pink|brown"
    r"|black|white|gr[ae]y|silver|gold|beige|navy|teal|turquoise|maroon|cream|blonde?)\b"
    r"|[深浅]?[红橙黄绿蓝紫粉棕黑白灰银金]色",
    re.I,
)
NUMBER = (
    r"(?:\d+(?:[.,]\d+)*|(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:[- ](?=\w))?)?"
    r"(?:one|two|three|four|five|six|seven|eight|nine)|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|a dozen|a(?= hundred| thousand))"
    r"(?: hundred| thousand| million)*"
)
HAN_NUMBER = r"[\d.零一二两三四五六七八九十百千万半]+"
PROPER = (
    r"(?:(?:Dr|Mrs?|Ms|Prof|St)\.? )?[A-ZÀ-Þ][\w-]+(?: (?:(?:de|da|van|von|of) )?[A-ZÀ-Þ][\w-]+)*"
)
HAN_ROLE = (
    r"[表堂][哥姐弟妹]|妈妈|爸爸|哥哥|姐姐|弟弟|妹妹|儿子|女儿|爷爷|奶奶|外[公婆甥]|老[婆公板师]|妻子|丈夫"
    r"|叔叔|阿姨|舅[舅妈]|姑[姑父]|婶婶|伯伯|姨[妈父]|侄[子女]|上司|下属|领导|同[事学]|朋友|邻居|室友|房东|牙医|医生"
)
HAN_ALIKE = _groups(
    """ 老家 家乡 来自 | 工作 上班 就职 | 职业 职位 师 员 医生 护士 经理 工人 教授
    警察 司机 | 爱好 喜欢 热爱 | 生日 出生 | 地点 举行 举办 | 学历 毕业 博士 硕士 本科
    专科 高中 | 妈妈 母亲 | 爸爸 父亲 | 上司 老板 领导 | 遇到 见到 碰到 见了 | 单位
    公司"""
)


def alike(term: str) -> frozenset[str]:
    """The stems that may stand for this one."""
    if term in _TRADE:
        return _TRADE | {"work"} | frozenset(map(stem, OCCUPATIONS))
    groups = [group for group in _ALIKE if term in group]
    return frozenset({term}).union(
        *(group for group in groups if term in _GENERAL or group.isdisjoint(_GENERAL))
    )


def opposed(term: str) -> frozenset[str]:
    return frozenset().union(*(group for group in _OPPOSED if term in group)) - {term}


def plain(text: str) -> str:
    """One spelling for what is written several ways."""
    text = re.sub(r"(?i)\b(?:wi[- ]?fi|wlan)(?![a-z])|无线网络?", "wifi", text.replace("’", "'"))
    return re.sub(r"(?i)\be-mail", "email", text)


def term_set(text: str) -> frozenset[str]:
    return frozenset(terms(plain(text)))


def names_in(text: str) -> list[str]:
    """Runs of capitalised words, less those that only open a sentence or name a time."""
    found = []
    for match in re.finditer(rf"\b{PROPER}", text):
        parts = match[0].split()
        while parts and (parts[0].lower() in _NOT_NAMES or parts[0].lower() in SYNONYMS):
            parts.pop(0)
        if parts:
            found.append(" ".join(parts))
    return found
