"""Claims in Chinese statements. They share their slots with the English ones."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lapel_shared.language.base.claims import WEARER, Claim, Subject, named, slug
from lapel_shared.language.base.roles import COMMON_ROLES, FAMILY, SOLE_ROLES
from lapel_shared.language.zh.names import names_in
from lapel_shared.language.zh.words import COMMON_SURNAMES
from lapel_shared.text.prose import HAN

_ROLES = {
    word: role
    for role, spellings in {
        "mother": "妈妈 母亲 妈", "father": "爸爸 父亲 爸", "son": "儿子", "daughter": "女儿",
        "partner": "妻子 丈夫 老婆 老公 太太 爱人 男朋友 女朋友 男友 女友",
        "sister": "姐姐 妹妹 姐 妹", "brother": "哥哥 弟弟 哥 弟", "child": "孩子",
        "grandfather": "爷爷 外公", "grandmother": "奶奶 外婆", "nephew": "侄子 外甥",
        "niece": "侄女 外甥女", "uncle": "叔叔 舅舅 伯伯 姑父 姨父",
        "aunt": "阿姨 姑姑 婶婶 舅妈 姨妈",
        "cousin": "表哥 表姐 表弟 表妹 堂哥 堂姐 堂弟 堂妹", "boss": "上司 老板 领导", "dog": "狗",
        "cat": "猫", "colleague": "同事 下属", "friend": "朋友 好友", "classmate": "同学",
        "neighbour": "邻居", "roommate": "室友", "teacher": "老师", "doctor": "医生",
        "dentist": "牙医", "landlord": "房东", "client": "客户",
    }.items()
    for word in spellings.split()
}  # fmt: skip
_NAME = (
    rf"(?:[小老][{COMMON_SURNAMES}明红丽华]"
    rf"|(?!周[末一二三四五六日]|马上|曾经|许多)[{COMMON_SURNAMES}][一-鿿]{{1,2}}?)"
)
_ROLE = f"(?P<role>{'|'.join(sorted(_ROLES, key=len, reverse=True))})"
_ADVERBS = (
    r"(?:现在|目前|今年|已经|一直|平时|其实|最近|刚刚|刚|特别|非常|比较|真的|[也还就都很最挺])*"
)
_PAST = r"以前|曾经|过去|原来|之前|小时候"
_UNSURE = re.compile(
    r"[?？“「]|吗|如果|假如|要是|假设|希望|但愿|也许|可能|听说|据说|[他她]说|是不是|什么|哪|谁|多少"
)
_FILLER = re.compile(r"^(?:对了|其实|不过|但是|而且|另外|记住|现在|[嗯哦但])")
_EMPTY = re.compile(r"[这那它他她你]|^(?:的|得|上)")

# Topic, slot (a {} takes the object, where several can hold) and the predicate's form.
_RELATIONS = (
    ("Identity", "name", r"(?:名叫|名字[叫是]|叫做?)(?![了我你他她醒车]|外卖).{2,4}[a-z]*$"),
    ("Identity", "age", r"是?[\d一二两三四五六七八九十]{1,3}岁"),
    ("Identity", "birthday", r"是?在?\S{1,3}月\S{1,3}[日号](?:出生|过生日|生日)"),
    ("Home", "home", r"家?(?:居?住在|定居在?|搬家?[到去]了?)(?!.*(?:酒店|宾馆)).{2,}"),
    ("Home", "hometown", r"来自.{2,}"),
    ("Home", "hometown", r"是(?!.*[的个好坏名])[一-鿿]{2,6}(?<![工军商猎病持责始纪器轻])人$"),
    ("Work", "employer", r"在.{2,}(?:公司|银行|医院|学校|大学|集团|中心|[局所厂])(?:工作|上班)"),
    ("Work", "employer", r"(?:[就任]职于|入职了?).{2,}"),
    ("Work", "workplace", r"在.{2,}(?:工作|上班)$"),
    ("Work", "job", r"(?:是|当|担任).{0,9}(?:[师员]|医生|护士|经理|总监|教授|警察|司机|学生)$"),
    ("Education", "education", r"(?:读的)?是?(?:博士|硕士|本科|专科)(?:学历)?$|毕业于.+"),
    ("Education", "education", r".{0,4}(?:博士|硕士|本科|专科|高中|大学)(?:毕业的?|学历)$"),
    ("Health", "allergy/{}", r"对(?P<object>.{1,10}?)(?:不再?)?过敏"),
    ("Diet", "diet", r"吃素$|是素食"),
    ("Diet", "consumes/{}", r"(?<=[不再能])[吃喝](?P<object>.{1,6})$"),
    ("Interests", "likes/{}", r"(?:喜欢|[喜热]?爱|讨厌)[吃喝]?(?P<object>[^的是]{1,12})$"),
    ("Interests", "plays/{}", r"会?[弹拉](?P<object>.{0,3}(?:琴|吉他|二胡|琵琶|古筝))$"),
    ("Identity", "speaks/{}", r"会[说讲](?P<object>.{1,4}[语文话])$"),
)  # fmt: skip
_ATTRIBUTES = {
    word: kind
    for kind, spellings in {
        ("Identity", "name"): "名字 姓名",
        ("Identity", "age"): "年龄",
        ("Identity", "birthday"): "生日",
        ("Identity", "height"): "身高",
        ("Home", "hometown"): "家乡 老家 籍贯",
        ("Work", "employer"): "工作单位 单位 公司",
        ("Work", "job"): "职业 工作",
        ("Work", "job-title"): "职位",
        ("Work", "workplace"): "工作地点",
        ("Education", "education"): "学历",
        ("Details", "phone"): "联系电话 电话号码 手机号码 手机号 电话",
        ("Details", "email"): "邮箱地址 邮箱",
        ("Details", "address"): "地址 住址",
        ("Details", "car"): "车",
        ("Details", "plate"): "车牌号 车牌",
        ("Details", "locker"): "储物柜",
        ("Interests", "likes/{}"): "兴趣爱好 爱好",
    }.items()
    for word in spellings.split()
}  # fmt: skip
_ATTRIBUTE = re.compile(
    rf"的?(?:(?P<what>{'|'.join(sorted(_ATTRIBUTES, key=len, reverse=True))})"
    rf"|最(?:喜欢|爱)[吃喝看]?的(?P<favourite>.{{1,5}}?)){_ADVERBS}"
    r"(?:[是叫为]|只?有(?=\d)|(?=\d)|(?<=[家乡])在)(?P<object>.+)"
)
_THING = re.compile(
    r"(?P<thing>[^我你他她它这那的是]{2,20})(?:的(?P<what>[^的是]{2,6})[是为]|是指|是一种|指的是).{2,}"
)


@dataclass
class Reader:
    """Reads the sentences of one source in order: Chinese leaves a known subject unsaid."""

    speaker: Subject | None
    year: int
    written: bool
    _last: tuple[Subject, str] | None = None  # the latest subject, and the words for it

    def reads(self, sentence: str) -> bool:
        return len(HAN.findall(sentence)) > sentence.count(" ")

    def claims(self, sentence: str) -> Iterator[Claim]:
        sentence = sentence.rstrip("。！!. ")
        if len(sentence) > 300 or _UNSURE.search(sentence):
            self._last = None
            return
        found = []
        for n, piece in enumerate(re.split("[，；,;]", sentence)):
            clause = _FILLER.sub("", piece.strip()).rstrip("呢啊呀哦啦了")
            found += self._clause(clause, continues=n > 0)
        if not found and self.written and (match := _THING.match(sentence)):
            thing = named(match["thing"], "Things")
            if not re.search(
                "[，：我你]", sentence[: match.end("what") if match["what"] else match.end("thing")]
            ):
                single = re.search("时间|地点|地址|价格|日期|电话|规模", match["what"] or "")
                topic = "Details" if match["what"] else "Definition"
                found = [Claim(thing, sentence, topic, match["what"] if single else "")]
        for claim in found:
            if self.speaker == WEARER or "我" not in claim.sentence:
                yield replace(claim, sentence=f"{claim.sentence}。")
            elif self.speaker:
                text = claim.sentence.replace("我们", "我").replace("我", self.speaker.name)
                yield replace(claim, sentence=f"{text}。")

    def _clause(self, clause: str, *, continues: bool) -> list[Claim]:
        if self.speaker == WEARER and (
            own := re.fullmatch("(?:请|以后|就)*叫我(?!起|去|来)(.{2,4}?)(?:吧|就好|就行)?", clause)
        ):
            return [Claim(WEARER, f"请叫我{own[1]}", "Identity", "nickname", lasting=True)]
        if self.speaker and (match := re.fullmatch(rf"(?P<name>{_NAME})是我的?{_ROLE}", clause)):
            self._last = named(match["name"]), match["name"]
            return [_holder(self.speaker, match["role"], match["name"], clause)]
        if self.speaker and (match := re.match(rf"我的?{_ROLE}[他她]?", clause)):
            return self._about_relative(self.speaker, match, clause[match.end() :])
        if clause.startswith("我"):
            self._last = (self.speaker, "我") if self.speaker else None
            return _predicated(*self._last, clause[1:]) if self._last else []
        if found := self._about_name(clause):
            return found
        pronoun = clause.startswith(("他", "她"))
        last = self._last
        follows = last and (last[1] != "我" if pronoun else continues)
        if last and follows and (found := _predicated(*last, clause[pronoun:])):
            return found
        if not pronoun:
            self._last = None
        return []

    def _about_relative(self, owner: Subject, match: re.Match[str], rest: str) -> list[Claim]:
        word, label = match["role"], match[0].rstrip("他她")
        called = re.fullmatch(
            rf"(?:的?名字[叫是]|名?叫做?)([^了我你他她]{{2,4}})|是({_NAME})", rest
        )
        if called:
            self._last = named(name := called[1] or called[2]), name
            return [_holder(owner, word, name, label + rest)]
        if found := self._about_name(rest):
            name = found[0].subject.name
            return [_holder(owner, word, name, f"{name}是我的{word}"), *found]
        role = _ROLES[word]
        relative = Subject(
            label if owner == WEARER else label.replace("我", owner.name),
            f"{owner.key}/{role if role in SOLE_ROLES else word}",
            unique=role not in COMMON_ROLES,
            close=owner == WEARER and role in FAMILY,
        )
        self._last = relative, label
        return _predicated(relative, label, rest)

    def _about_name(self, clause: str) -> list[Claim]:
        """With no spaces to go by, a name is whatever a known predicate follows."""
        latin = re.match(r"[A-Z][a-z]+", clause)
        for name in (latin[0],) if latin else (clause[:2], clause[:3]):
            if latin or re.fullmatch(_NAME, name):
                rest = clause[len(name) :].lstrip()
                found = _predicated(named(name), name, rest)
                if found and found[0].topic != "Education":
                    self._last = named(name), name
                    return found
        return []


def is_speaker(label: str) -> bool:
    """Whether what stands before a line's colon is a person, and not a heading."""
    return bool(re.fullmatch(rf"我|[{COMMON_SURNAMES}]\w\w?", label)) or label in names_in(label)


def _holder(owner: Subject, word: str, name: str, sentence: str) -> Claim:
    role = _ROLES[word]
    key = role if role in SOLE_ROLES else f"{role}/{slug(name)}"
    topic = "Family" if role in FAMILY else "Relationships"
    return Claim(replace(owner, name=name), sentence, topic, key, role in FAMILY or role == "boss")


def _predicated(subject: Subject, label: str, predicate: str) -> list[Claim]:
    sentence = label + predicate
    if (match := _ATTRIBUTE.fullmatch(predicate)) and not _EMPTY.match(match["object"]):
        topic, key = _ATTRIBUTES.get(
            match["what"], ("Interests", f"favourite-{match['favourite']}")
        )
        lasting = subject == WEARER and topic != "Details"
        return [Claim(subject, sentence, topic, key.format(slug(match["object"])), lasting)]
    opening = re.match(
        rf"{_ADVERBS}(?P<past>{_PAST})?{_ADVERBS}(?P<no>不[再太能]?|没有?)?", predicate
    )
    if not opening or re.search("想|打算|计划|准备|[将要]", predicate[:4]):
        return []
    for topic, key, pattern in _RELATIONS:
        if not (match := re.compile(pattern).match(predicate, opening.end())):
            continue
        thing = match.groupdict().get("object", "")
        if _EMPTY.search(thing) or (thing and (opening["no"] or "").startswith("没")):
            return []
        ended = opening["no"] == "不再" or "已经不" in opening[0]
        idle = opening["past"] or (opening["no"] and not thing and not ended)
        key = "" if idle else key.format(slug(thing))
        lasting = bool(key) and (subject == WEARER or topic == "Health")
        return [
            Claim(subject, sentence + "了" * bool(ended), topic, key, lasting, bool(opening["no"]))
        ]
    return []
