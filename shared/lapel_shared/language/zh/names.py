"""Finding personal names in Chinese: a surname, then characters that given names use, or a cue."""

import re
from collections.abc import Iterator

from lapel_shared.language.zh.words import COMMON_SURNAMES

SURNAMES = COMMON_SURNAMES + (
    "高任金石付"
    "傅方白万覃向常康易乔赖文施洪季萧柳齐喻鲁葛伍韩庞颜倪聂章岳翟殷詹申耿关兰焦俞左祝宁舒阮柯纪梅凌"
)
WORDLIKE_SURNAMES = (
    "江焦高方文金程常向关任石白万康易马周林余叶田夏段史毛钱严武付季章申左宁舒纪梅兰龙雷施"
)
DOUBLE_SURNAMES = "欧阳|司马|上官|诸葛|东方|皇甫|慕容|司徒|令狐|夏侯"
GIVEN_CHARACTERS = (
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉萍红玲芬燕彩春菊兰凤洁梅琳素云莲雪荣佳嘉琼"
    "勤珍贞莉璐娅琦晶妍茜秋珊莎锦黛青倩婷姣婉娴瑾颖露瑶怡婵雁蓓仪荷丹蓉眉君琴蕊薇菁梦岚婕馨瑗琰韵"
    "融艺咏卿聪澜纯毓悦昭冰爽琬茗羽希宁欣飘滢馥筠柔竹霭凝晓欢霄枫芸菲寒伊亚宜姬舒影荔思毅俊峰辉力"
    "永健世广志义兴良海波仁贵福龙元国胜祥才武新利清飞彬富顺信子昌康星光天达安岩茂林坚彪博诚先敬震振"
    "壮豪心邦承乐绍松善厚庆民友裕哲江浩亮政谦亨奇翰朗伯宏鸣斌梁栋维启克伦翔旭鹏泽晨辰士建家致树炎德"
    "泰盛雄琛钧冠腾楠榕航弘宇轩涵梓萱睿昊然雅诗雨慧文婧瑜琪彤晴逸铭鑫凯阳瑞皓煜熙妮小美淑惠翠东成远"
)

_SURNAME = f"(?:{DOUBLE_SURNAMES}|[{SURNAMES}])"
_GIVEN = f"[{GIVEN_CHARACTERS}]"
_ANY = "(?![的了是在和与跟说也就都还呢啊呀吧他她我你这那有要会去来给把从对])[一-鿿]"
_TITLE = (
    "先生|女士|小姐|老师|教授|博士|医生|经理|主任|师傅|律师|阿姨|叔叔|同学|总监|总(?![是结共体])"
)
_ROLE = "同事|朋友|上司|老板|同学|邻居|室友|导师|客户|老师|医生|经理|[表堂][哥姐弟妹]|儿子|女儿"
# Words and places that look like names.
_WORDS = (
    "周[末一二三四五六日年边围期]|马上|曾经|许多|任[何务]|方[便法式案面向]|文[化件章档字艺学明]|高[中兴峰级新飞]"
    "|金[融属额]|黄[金山河海]|江[苏西南]|武[汉术]|宁[波夏静]|[苏郑兰常柳徐]州|沈阳|白[天云色]|程[序度]|关[于心系]"
    "|常[常见用]|石家庄|张家[界口]|东方|向[阳东]|严[格重]|舒[适服心]|康[复乐健]|武林|马[克达]|凌晨|雷[达雨]"
    "|万[达一]|林[海荫]|陶[艺瓷]|钟[爱情]|申[请]|唐诗|梅[雨花]|夏[天季]|秦[岭皇]|余[额]|[文石田]家"
)
_PLACE = "(?![省市区县镇村路街山湖园店馆站]|大[学厦道]|公[司园]|酒店|广场|中心|医院|科技|集团)"
_START = f"(?!{_WORDS}){_SURNAME}"
_BETWEEN_WORDS = rf"(?:(?<![一-鿿])|(?<=[叫和跟与找问请让给由是的了到向])|(?<={_ROLE}))"
# Many surnames also end common words, and count only where a word can start.
_SAFE_START = f"(?:{_BETWEEN_WORDS}|(?![{WORDLIKE_SURNAMES}])){_START}"
_NOT_TOMORROW = "(?!(?<=明)[天年早晚])"
_NAME = re.compile(
    rf"(?:名叫|叫做?|名字[叫是]?|姓名[是为：:]?)(?P<introduced>{_SURNAME}(?:{_ANY}){{1,2}})(?!{_ANY})"
    rf"|(?P<titled>{_SAFE_START}{_GIVEN}{{0,2}}(?:{_TITLE}))"
    rf"|(?P<familiar>[小老]{_START}(?![色花鼠龙])(?!{_GIVEN})|小[明红丽华刚芳](?!书))"
    rf"|(?P<full>{_SAFE_START}{_GIVEN}{{2}}){_NOT_TOMORROW}{_PLACE}"
    rf"|(?P<short>{_BETWEEN_WORDS}{_START}{_GIVEN}){_PLACE}"
)
THE_WEARER = r"我|用户"
RELATIVE = r"我"


def names_in(text: str) -> Iterator[str]:
    for found in _NAME.finditer(text):
        name = found[found.lastgroup or 0]
        bare = re.sub(f"(?:{_TITLE})$", "", name)
        yield bare if len(bare) > 1 else name


def given_name(name: str) -> str:
    """What friends would call them, if that is long enough to be told from other words."""
    found = re.fullmatch(f"{_SURNAME}((?!{_TITLE})[一-鿿]{{2}})", name)
    return found[1] if found else ""
