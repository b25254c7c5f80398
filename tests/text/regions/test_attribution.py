"""The texts are model-written. In each, ⟦ ⟧ stand around what matches a source."""

import re

import pytest

from aradash.text import Document, Part, PartKind, Span
from aradash.text.regions import Attribution, Kind, classify_words, quoted_share

BOTH, ATTRIBUTED, QUOTED, NEITHER = Attribution
P = "تتسع المدينة شرقا حين يصل إليها التجار فتنشأ أسواق جديدة على أطرافها"
OWN = "وهذه مسألة شغلتني منذ بدأت قراءة تاريخ العمران في بلادنا."


def classify(marked, by_meaning=False, parts=()):
    document = Document("", re.sub("[⟦⟧]", " ", marked), parts)
    spans = [Span(*found.span()) for found in re.finditer("⟦[^⟧]*⟧", marked)]
    return classify_words(document, [] if by_meaning else spans, (), spans * by_meaning), spans


def groups(marked, **options):
    kinds, spans = classify(marked, **options)
    return [kinds.attribution(span) for span in spans]


def counted(marked, **options):
    kinds, spans = classify(marked, **options)
    return kinds.count_kinds(kinds.tokens.mask(spans))[Kind.TEXT]


BEFORE = [
    *("يقول الجاحظ:", "ويقول ابن خلدون في كتابه «المقدمة»:", "قال الإمام الشافعي رحمه الله:", "قال علي:"),
    *("ويرى زيتون (2004، ص 12) أن", "ويرى حوراني (1968) أن", "ويشير الجابري (1991: 20) إلى أن"),
    *("وقد عرّفه الجرجاني بأنه", "ويعرف قطامي (2001) التعلم بأنه", "ويذهب السنهوري إلى أن"),
    *("ويؤكد د. محمد عبده أن", "وفقًا للجابري فإن", "وبحسب تقرير منظمة الصحة العالمية،", "وفقا لـ Smith،"),
    *("جاء في لسان العرب:", "وورد في «المعجم الوسيط»:", "وفي ذلك يقول طه حسين:", "والجاحظ يقول:"),
    *("وقد عبّر العقاد عن ذلك بقوله:", "وأشارت دراسة العتيبي (2018) إلى أن", "وقضت محكمة النقض بأن"),
    *("وتوصلت دراسة (الزهراني، 2018) إلى أن", "ويرى كل من عبيدات وعدس (2005) أن", "ويذكر الطبري أن"),
    *("والاستعارة عند الجرجاني:", "وأجرى الزهراني (2018) دراسة موضوعها", "وهدفت دراسة حسن (2020م) إلى بيان"),
    *("ويرى شوقي ضيف أن", "ويذهب العقاد إلى أن", "ويؤكد سيد قطب أن", "ويقول الباحث سامي النور:"),
    *("ويرى بياجيه أن", "ويشير جون ديوي إلى أن", "ويعرف الجاحظ البيان بأنه", "ونقلا عن ابن هشام،"),
    *("According to Smith,", "Smith (2004) argues that", "As Hourani writes:", "Selon Durkheim,"),
    *("D'après Bourdieu,", "Foucault affirme que"),
]
AFTER = [
    *("(الجابري، 1991، ص 20).", "(Smith, 2004).", "[3].", ". (1)", "².", "(المرجع نفسه، ص 4)."),
    *("، كما يقول الجاحظ.", "على حد تعبير طه حسين.", "، وفقًا للجابري.", ", says Smith.", ", selon Durkheim."),
]
NOBODY = [
    *("", "ويرى البعض أن", "يقول أحدهم:", "ويقال إن", "ويرى كثير من الباحثين أن", "وأرى أن", "ويقول:"),
    *("ويُعرَّف التعلم النشط بأنه", "وتشير الدراسات إلى أن", "وفقًا لمعايير الجودة فإن", "ومن الجدير بالذكر أن"),
    *("وتقول الحكمة:", "وكما يقول المثل:", "وفي هذه الدراسة:", "وعند الصباح:"),
    *("ويذكر أن", "وهذا يؤكد أن", "Some people say that", "وبلغت العينة (120) طالبا و"),
]


@pytest.mark.parametrize("introduction", BEFORE)
def test_an_attribution_before(introduction):
    assert groups(f"{OWN} {introduction} «⟦{P}⟧». {OWN}") == [BOTH]
    assert groups(f"{OWN} {introduction} ⟦{P}⟧. ⟦{P}⟧.") == [ATTRIBUTED, NEITHER]


@pytest.mark.parametrize("citation", AFTER)
def test_an_attribution_after(citation):
    assert groups(f"{OWN} «⟦{P}⟧» {citation} {OWN}") == [BOTH]
    assert groups(f"{OWN} ⟦{P}⟧{citation} ⟦{P}⟧.") == [ATTRIBUTED, NEITHER]


@pytest.mark.parametrize("introduction", NOBODY)
def test_an_attribution_must_name_a_source(introduction):
    assert groups(f"{OWN} {introduction} «⟦{P}⟧». {OWN}") == [QUOTED]
    assert groups(f"{OWN} {introduction} ⟦{P}⟧. {OWN}") == [NEITHER]


def test_only_quoted_and_attributed_words_are_left_out():
    assert counted(f"يقول الجاحظ: «⟦{P}⟧». «⟦{P}⟧». ويرى الجابري أن ⟦{P}⟧. ⟦{P}⟧.") == 3 * 12


@pytest.mark.parametrize("again", ["ويقول في موضع آخر:", "ويضيف:", "ويرى المؤلف أن", "ثم يتابع قائلا:"])
def test_an_introduction_may_point_to_the_source_last_named(again):
    assert groups(f"يقول الجاحظ: «{P}». {OWN} {again} «⟦{P}⟧».") == [BOTH]
    assert groups(f"يقول الجاحظ: «{P}». {f'{OWN} ' * 40} {again} «⟦{P}⟧».") == [QUOTED]


def test_the_researcher_is_the_writer_herself():
    assert groups(f"يقول الجاحظ: «{P}». ويرى الباحث أن ⟦{P}⟧.") == [NEITHER]


def test_a_closing_citation_reaches_back_to_its_paragraphs_start():
    assert groups(f"⟦{P}⟧.\n\n⟦{P}⟧. ⟦{P}⟧(الجابري، 1991). ⟦{P}⟧.") == [NEITHER, *[ATTRIBUTED] * 2, NEITHER]


def test_a_quotations_attribution_does_not_reach_the_text_beside_it():
    assert groups(f"⟦{P}⟧«⟦{P}⟧» (الجابري، 1991).") == [NEITHER, BOTH]
    assert groups(f"يقول الجاحظ: «⟦{P}⟧»⟦{P}⟧.") == [BOTH, NEITHER]
    assert groups(f"«⟦{P}⟧». ويقول الجاحظ: «⟦{P}⟧» (1). «⟦{P}⟧».") == [QUOTED, BOTH, QUOTED]
    assert groups(f"«⟦{P}.⟧» ويقول الجاحظ: «⟦{P}.⟧» (1) «⟦{P}.⟧»") == [QUOTED, BOTH, QUOTED]


@pytest.mark.parametrize(
    ("note", "group"),
    [("الجاحظ، البيان والتبيين", BOTH), ("المرجع نفسه، ص 4.", BOTH), ("أي التي كانت خارج السور.", QUOTED)],
)
def test_a_footnote_must_name_a_source(note, group):
    assert groups(f"{OWN} «⟦{P}⟧»[1].\n[1] {note}") == [group]


def test_the_words_that_introduce_and_cite_a_quotation_go_with_it():
    assert counted(f"⟦ويقول ابن خلدون في الفصل الرابع من مقدمته: «{P}» (ابن خلدون، المقدمة، ص 67)⟧.") == 0


def test_an_attribution_that_was_copied_with_the_text_around_it_is_not_the_writers():
    copy = f"⟦{P}. يقول الجاحظ: «{P}» (1). {P} (الجابري، 1991). {P}⟧."
    assert groups(copy) == [NEITHER]
    assert counted(copy) == 4 * 12 + 5


def test_a_footnote_of_her_own_holds_inside_a_copy():
    body = f"⟦{P}. «{P}»[1]. {P}⟧.\n"
    mark = Part(PartKind.FOOTNOTE_MARK, Span(body.index("[1]"), body.index("[1]") + 3))
    for note, words in ((" [1] الجاحظ، الحيوان، ص 4 ", 24), ("⟦[1] الجاحظ، الحيوان، ص 4⟧", 36)):
        parts = (mark, Part(PartKind.FOOTNOTE, Span(len(body), len(body + note))))
        assert counted(body + note, parts=parts) == words


def test_a_paraphrase_holds_its_own_citations():
    assert groups(f"⟦{P} (الجابري، 1991). {P} (الجابري، 1991). {OWN}⟧", by_meaning=True) == [ATTRIBUTED]


def test_a_long_quotation_counts_although_it_is_attributed(prose):
    essay = f"{OWN} " * 30
    assert groups(f"{essay}يقول الجاحظ: «⟦{prose(250)}⟧».") == [BOTH]
    assert groups(f"{essay}يقول الجاحظ: «⟦{prose(251)}⟧».") == [ATTRIBUTED]
    assert groups(f"يقول الجاحظ: «⟦{prose(200)}⟧».") == [ATTRIBUTED]
    assert groups(f"«⟦{prose(900)}⟧»") == [QUOTED]


@pytest.mark.parametrize("link", [" [1] ", " [1].\n", " [1] ويقول الجاحظ: "])
def test_a_chopped_copy_is_one_long_quotation(prose, link):
    piece, essay = f"«{prose(100)}»", f"{OWN} " * 30
    assert counted(f"{essay}⟦{link.join([piece] * 3)}⟧[1]") >= 300
    assert counted(essay + link.join([f"⟦{piece}⟧"] * 3) + "[1]") == 0


def test_the_quoted_share_leaves_out_the_quran():
    document = Document("", f"{P} «{P}» و«قل هو الله أحد الله الصمد» وقال النبي ﷺ: «الدين النصيحة»")
    assert quoted_share(document) == (12 + 8) / (12 + 12 + 7 + 8)
