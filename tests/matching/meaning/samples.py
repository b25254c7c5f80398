"""Model-written texts about a made-up lighthouse. The judge was not trained on them."""

from aradash.matching.meaning import MeaningIndex, find_meaning_matches
from aradash.text import Document, Span

ORIGINAL = (
    "بُنيت منارة رأس الصدف سنة 1874 بعد غرق ثلاث سفن تجارية على الصخور القريبة من الخليج. وقد نقل "
    "العمال الحجارة على ظهور الجمال من محجر يبعد أربعين كيلومترا، واستغرق البناء ست سنوات بسبب "
    "العواصف. وكان الحارس يصعد كل مساء ليملأ المصباح بزيت الحيتان وينظف العدسات من الدخان. وفي أثناء "
    "الحرب أطفأ الجنود نورها خوفا من الطائرات، وحولوا قاعدتها إلى مخزن للذخيرة. ثم أصابها زلزال فتصدع"
    " برجها، فجمع الصيادون التبرعات لترميمها، وهي اليوم متحف يزوره تلاميذ المدارس"
)
REWRITTEN = (
    "دفع تحطم ثلاثة مراكب للتجار فوق الشعاب المجاورة للخليج إلى تشييد فنار رأس الصدف عام 1874. "
    "ولم يكتمل العمل إلا بعد ستة أعوام لكثرة الأنواء، إذ حملت الإبل الأحجار من مقلع على مسافة 40 كيلومترا. "
    "واعتاد ناطوره أن يرتقيه ليلا فيزود القنديل بدهن الحوت ويمسح السخام عن الزجاج. "
    "ولما نشب القتال أخمد العسكر ضوءه خشية الغارات الجوية، واتخذوا أسفله مستودعا للسلاح. "
    "وتشقق بعدها إثر هزة أرضية، فتبرع صيادو السمك بالمال لإصلاحه، وصار الآن معرضا يقصده الطلاب"
)
ENGLISH = (
    "The Ras al-Sadaf lighthouse was built in 1874, after three merchant ships sank on the rocks near"
    " the bay. Workers carried the stone on camels from a quarry forty kilometres away, and storms "
    "dragged the work out for six years. Every evening the keeper climbed up to fill the lamp with "
    "whale oil and clean the smoke off the lenses. During the war soldiers put out its light for fear"
    " of aircraft and turned its base into an ammunition store. An earthquake later cracked the "
    "tower, the fishermen raised donations to restore it, and today it is a museum visited by "
    "schoolchildren"
)
FRENCH = (
    "Le phare de Ras al-Sadaf fut construit en 1874, après le naufrage de trois navires marchands sur"
    " les rochers proches de la baie. Les ouvriers apportèrent la pierre à dos de chameau depuis une "
    "carrière distante de quarante kilomètres, et les tempêtes firent durer le chantier six ans. "
    "Chaque soir, le gardien montait remplir la lampe d'huile de baleine et nettoyer les lentilles "
    "enfumées. Pendant la guerre, les soldats éteignirent son feu par peur des avions et firent de sa"
    " base un dépôt de munitions. Un séisme fissura ensuite la tour, les pêcheurs réunirent des dons "
    "pour la restaurer, et c'est aujourd'hui un musée que visitent les écoliers"
)
GERMAN = (
    "Der Leuchtturm von Ras al-Sadaf wurde 1874 gebaut, nachdem drei Handelsschiffe an den Felsen vor"
    " der Bucht gesunken waren. Die Arbeiter brachten die Steine auf Kamelen aus einem Steinbruch, "
    "und wegen der Stürme dauerte der Bau sechs Jahre. Jeden Abend stieg der Wärter hinauf, um die "
    "Lampe mit Walöl zu füllen"
)
HONEST = (
    "المنارات أبراج عالية تقام على السواحل لتهدي السفن في الليل وتحذرها من الصخور. "
    "وأشهرها في التاريخ منارة الإسكندرية التي عدها القدماء من عجائب الدنيا. "
    "ولكل واحدة منها ومضات خاصة يعرفها البحارة من خرائطهم. "
    "وقد قلت الحاجة إليها بعد انتشار الأقمار الصناعية، لكنها بقيت رمزا للأمل في الشعر والرسم"
)
BEFORE = (
    "اخترت هذا الموضوع لأن جدي كان يحكي لنا في الشتاء قصصا لا تنتهي. وقد سألت عنه معلمة التاريخ "
    "فشجعتني على الكتابة.\n"
)
AFTER = (
    ".\nوأعتقد أن على البلدية أن تهتم بالنظافة والمواصلات. فالشباب يحتاجون إلى وظائف وأماكن للرياضة والقراءة."
)
SURROUNDINGS = {
    "ar": (
        "يعتمد اقتصاد الإقليم على زراعة النخيل وتصدير التمور. ويقام في الربيع مهرجان للشعر والغناء الشعبي.\n",
        ".\nوالمناخ حار رطب في الصيف، وتسقط أمطار قليلة في يناير. ويتكلم السكان لهجة فيها ألفاظ فارسية "
        "وهندية.",
    ),
    "en": (
        "The province lives on date palms and their export. A festival of poetry is held there each "
        "spring.\n",
        ".\nSummers are hot and humid, with a little rain in January. The dialect has many Persian "
        "loanwords.",
    ),
    "fr": (
        "La province vit de ses palmiers et de l'export des dattes. Un festival de poésie s'y tient au "
        "printemps.\n",
        ".\nLes étés sont chauds et humides, et il pleut un peu en janvier. Le dialecte a des mots persans.",
    ),
}


def essay(passage, name="essay"):
    return Document(name, BEFORE + passage + AFTER, id=name)


def source(passage, language="ar", name="source"):
    before, after = SURROUNDINGS[language]
    return Document(name, before + passage + after, id=name)


def place_of(passage, document):
    start = document.text.index(passage)
    return Span(start, start + len(passage))


def compare(document, *sources, **options):
    return find_meaning_matches(document, [MeaningIndex.build(sources)], **options).matches
