"""The few words that tell a task from prose. Patterns read normalised words, joined by single spaces."""

import re

# Unvowelled Arabic does not mark the imperative, so the verbs that set a task are listed.
_IMPERATIVE = (
    r"(?:اكتب|ناقش|اشرح|حلل|قارن|اذكر|لخص|علل|اجب|اقرا|استخرج|اعرب|اختر|استعن|ادعم|انقد)ي?|وضح"
    r"|(?:تحدثي?|تكلمي?|عبري?|ابحثي?) (?:عن|في)|بيني? (?:كيف|رايك|اثر|اهم|اسباب)|قم ب\w+|ما رايك"
    r"|discuss|explain|describe|analy[sz]e|evaluate|summari[sz]e|redigez|expliquez|analysez|discutez|commentez"
)
# In mid-sentence these are more often a narrative's past tense, a noun or an infinitive.
_DOUBTFUL_IMPERATIVE = (
    "(?:وضح|فسر|حدد|صف|ترجم|التزم|راع|وثق|استشهد|حرر)ي?|write|compare|answer|read|choose|submit"
)
_OBLIGATION = (
    "يجب|ينبغي|يرجي|يمنع|يلتزم|يراعي|يشترط|[يت]سلم|[يت]خصم|علي الطالبه?|your?"
    "|(?:لا|لن) [يت](?:قبل|قل|زيد|تجاوز)"
)
_DECLARATION = r"(?:انا (?:\w+ ){1,9})?[ان](?:قر|تعهد|شهد|صرح)|(?:i|we) (?:\w+ )?(?:declare|certify|confirm)"

COURSEWORK = re.compile(
    r"\b(?:[وب]?(?:ال|لل)(?:بحث(?! عن)|مقاله?|واجب|تكليف|تقرير|اجابه|تسليم|مراجع|اقتباس|توثيق|درجه|رساله)"
    r"|هذا العمل|درجتان|درجات|\d+ (?:كلمه|صفحه|صفحات|درجه|words|pages|marks)|essay|assignment|this work)\b"
)
INSTRUCTION = re.compile(
    rf"(?:ثم )?(?:{_IMPERATIVE})\b|(?:{_OBLIGATION}|{_DECLARATION})\b.*{COURSEWORK.pattern}"
)
DECLARATION = re.compile(rf"(?:{_DECLARATION})\b")
OPENING_INSTRUCTION = re.compile(rf"(?:\d+ )?(?:{_DOUBTFUL_IMPERATIVE})\b")
TASK_NAME = re.compile(r"(?:نص )?(?:س|السوال|التكليف|الواجب|المطلوب|(?:ال)?تعليمات|question|task|q)\b")
INTERROGATIVE = re.compile(
    r"(?:\d+ |\w )*(?:هل|ما|ماذا|لماذا|كيف|متي|اين|من|كم|بم|(?:الي |في )?اي|to what"
    r"|what|why|how|which|who|should|is|are|do|does|can|pourquoi|comment|quel(?:le)?s?)\b"
)
SPEECH = re.compile(r"\b[وف]?(?:قال|قالت|قلت|قيل|قايلا|يقول|قوله|said)\b")
ANNOUNCES_TEXT = re.compile(
    r"(?:نص|فقره|عباره|قول|قوله|حاله|قصيده|ابيات) (?:الات|التال)|following (?:text|passage|case)"
)
