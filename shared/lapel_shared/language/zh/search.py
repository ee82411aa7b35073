"""Chinese words that say what a search or a pack should hold."""

ASKS_WHEN = r"什么时候|何时|哪天|哪一?年|几点|几号"
ASKS_LATEST = r"最近|最新|现在|目前|上次"
# Words for remembering in general. With a time and only these, the time is the whole question.
ANYTHING = r"记录|记下|笔记|发生|事情|安排|哪些|一下|[记做干说看到事些有都过]"
LEANS_ON_DIALOGUE = r"[他她它那]|呢"
WHOLE_MEETING = r"会议"
TYPES = {"procedural": "工作流程?|流程|步骤|教程|怎么(?!样)|如何|怎样", "resource": "文档|文件"}
PARTICLES = "的"
FILLER = r"关于|有关|我的|所有|的?(?:笔记|知识)|是什么"
LONGITUDE = r"经度|东经"
