"""The words by which names are told from other words."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Examples, from which likeness to a name is learned. No name needs to be listed to be found.
NAMES = _words(
    """aaron abdul ahmed aisha akira alejandro alex alice amir amy ana anders andrea anil anna
    arjun ben bjorn brian carlos carmen chen chidi chloe chris claire daniel david deepa diego
    dmitri elena emeka emily emma eric fatima fernando francesca george giulia greg hannah hans
    hassan helen hiroshi ian ibrahim ines ingrid isabel ivan jake jen jessica jin jorge jose julia
    karen kate kenji kevin kwame lars laura leila leo liam linh lisa lucas lucy luis marco marta
    matt mei michael mike mohammed nadia natasha nick nina noah olga oliver omar paul pedro peter
    pierre piotr rachel rahul raj ravi rebecca rita ryan sanjay sara sean simon sofia sophie stefan
    steve susan sven thomas tom tony wei yuki yusuf zainab zoe adeyemi anderson costa dubois garcia
    gupta hoffmann ivanov johnson kim kowalski larsen martinez mensah murphy nguyen novak patel
    rossi schmidt sharma silva smith suzuki tanaka wang williams zhang
    abena adaeze aigerim anjali aoife aurelien babak bogdan caoimhe chiamaka dagny deb eilidh eitan
    emre eoin esra folasade giorgos grzegorz guillermo harpreet hyejin iker ilse ioana jiahui
    jukka kalani katarzyna kazuki keoni krzysztof lindiwe mahsa malia manoj meera minh nasrin ngozi
    nomvula orla oyelaran padraig pradeep quang radek rasheed saoirse seojun shreya sipho siddharth
    soren svetlana takumi tamar thiago tilly tuomas vikram xiaoling yaw yasmin yiannis yuxuan
    zbigniew zoltan"""
)
OTHERS = _words(
    """africa alps amsterdam asia barcelona beijing berlin boston brazil california canada chicago
    china colorado dublin egypt england europe france germany hawaii india italy japan kenya kyoto
    lagos lisbon london madrid mexico miami mumbai oslo oxford paris porto rome seattle shanghai
    spain sweden texas thames tokyo toronto vienna yosemite zurich adidas adobe airbnb amazon
    android ansible apache arduino audi bluetooth bosch chrome cisco debian django docker excel
    facebook figma firefox github gmail google grafana honda ikea instagram intel java jira jupyter
    keras kubernetes lego linux microsoft netflix nginx nike nintendo nokia numpy nvidia pandas
    postgres python redis samsung siemens slack sony spotify terraform toyota uber ubuntu visa
    windows xbox youtube zoom aspirin bayesian bolognese buddhism christmas easter espresso gaussian
    halloween ibuprofen labrador olympics parmesan pilates ramadan risotto scrum sushi taekwondo
    yoga english french italian spanish january march october friday sunday action agenda amazing
    anyway appreciate awesome baking battery being budget cheers chapter client congrats cool data
    decisions design dinner dog exactly family finally first flour friends garden getting good
    haha having hello hmm however keep learning looks lucky manager marketing meeting method mom
    dad model nice nope notes oops overview people phew plan project remember results right running
    seeing server setup sounds speaker step stay summary taking team training uh um user water woah
    whoa wishing yay yum author name
    aikido aldi amigurumi antalya bamako breville canva capoeira celery clojure dewalt dubrovnik
    elasticsearch fitbit gouache guadalajara haskell heroku hummus ikebana jenkins kimchi kombucha
    kotlin kubectl lenovo logitech macrame matcha matplotlib mindfulness miele mochi nespresso
    okinawa origami pydantic pytest quinoa ryobi sklearn softmax sqlite sudoku tiramisu trello
    vinyasa webpack wroclaw xiaomi zanzibar zigbee zumba"""
)
# Names that are everyday words too, and so count only with their capital.
ALSO_WORDS = _words(
    """amber april art august baker bell bill black bob brook brown carol chase cliff cook crystal
    daisy dawn dean don drew earl faith fisher frank gene ginger grace grant gray green guy hall
    hazel heather hill holly hope hunter iris ivy jack jade jay joy june ken king lane lee lily long
    mark mason max may miles miller min nick olive page park pat pearl penny peter pip price ray
    reed rich river rob robin rose rosemary ruby sage sandy smith stone sue summer sun violet
    walker ward white will wood young"""
)
PARTICLES = _words("al bin da de del der di dos du el la le van von")
# What is called after a person and is not one: "Adam optimizer", "Victoria Station".
NAMESAKES = _words(
    """algorithm coefficient distance distribution divergence equation formula kernel matrix
    notebook optimiser optimizer regression theorem airport avenue bay beach boulevard bridge cafe
    café cathedral city college county creek falls hospital hotel institute island lake library
    mountains museum road square station street university valley corp gmbh inc labs ltd"""
)

SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈"
    "姚卢姜崔钟谭陆汪范廖贾夏韦邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵钱严武戴莫孔汤高任金石付"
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
