"""Chinese words around passwords, codes and other secrets."""

import re

CUES = {
    "recovery_phrase": "助记词",
    "pin": "m?pin码",
    "password": "密[码碼]|口令",
    "cvv": "安全码",
    "account_number": "银行[账帐][号户]|[账帐]号|[账帐]户",
    "membership_number": "会员卡?号|工号|学号|保单号",
    "id_number": "(?:身份证|护照|驾照|驾驶证|社保卡?)(?:号码?)?",
    "card_number": "卡号",
    "booking_reference": "预[订约]号|确认号|取[件票]码",
    "lock_code": "验证码|校验码|门禁码|解锁码|动态码",
    "lock": "门禁|门锁",
    "key": "密钥|秘钥|令牌|激活码",
}
WIFI = r"无线|网络"
FILLER = r"(?:嗯|哦|好的|就是|应该是|是)[，, ]?"
# Between a cue and its value.
VERB = r"[设改换置][置定]?[成为到]了?|是|为"
NOTHING = r"[一-鿿]{0,3}"
AFTER_VALUE = r"就?是[一-鿿]{0,8}$"
NETWORK = r"名称"
IS = r"是"
NEW_CLAUSE = r"[，,](?![ 它就新现]|$)"
ASKED = r"？|多少|什么"
MEASURE = r"[位个元块年月次天万]"
REMARK = r"[的了吗呢不没错对啥谁哪这那个位很太我你他她]|什么|多少|生日|号|数字|字母|默认|正确|秘密"
# "八个八" is 88888888.
REPEATED = r"([四五六七八九])个([零一二三四五六七八九])"
UNSPACED_WORDS = r"[一-鿿]{2,8}(?=[，。；！,.\s]|$)"
NOT_A_CARD = r"单号"
EXPIRY = r"有效期"
RESIDENT_ID = "身份证号"
CARD_NOUNS = r"卡号?"
ID_NOUNS = r"身份证(?:号码?)?"
_OWNER = re.compile(r"([一-鿿A-Za-z]{1,10})的([一-鿿A-Za-z-]{0,6})$")
_RUN = re.compile(r"[一-鿿A-Za-z-]{0,8}$")
_LEAD = re.compile(
    r"^.*(?:记住|记得|记一下|记下|告诉你|知道|对了|还有|另外|这是|请问|就是|把|将|是)"
)
_THING = re.compile(r"[卡门锁箱机家网柜车店行室号宝脑信]$|公司$|[A-Za-z]$")
# Four digits that are a year, whatever PIN they resemble.
YEAR = r"(?:19|20)\d\d年$"


def describe(lead: str, noun: str) -> tuple[str, str] | None:
    if not re.search("[一-鿿]", noun):
        return None
    if match := _OWNER.search(lead):
        whose = _LEAD.sub("", match[1])
        if whose in ("我", "我们"):
            return match[2] + noun, "me"
        whose = re.sub("^我们?的?", "", whose)
        if whose:
            return f"{whose}的{match[2]}{noun}", "" if _THING.search(whose) else whose
    run = _RUN.search(lead)
    words = _LEAD.sub("", run[0]) if run else ""
    rest = re.sub("^我们?", "", words)
    return rest + noun, "me" if words and words[0] == "我" and len(rest) < 2 else ""
