from aradash.i18n import Translator
from aradash.presentation.statistics import statistics_table
from aradash.text import Document
from aradash.text.statistics import text_statistics


def test_the_table_shows_what_can_be_counted_by_eye():
    texts = {"a": "علي على على 1,000", "b": "؟"}
    found = {name: text_statistics(Document(name, text), (3,)) for name, text in texts.items()}
    table = statistics_table(found, Translator("en"))
    rows = {row[0].text: [cell.text for cell in row[1:]] for row in table.rows}
    assert table.headings[1:] == ["a", "b"]
    assert rows["Words"] == ["4", "0"] and rows["Of which numbers"] == ["1", "0"]
    assert rows["Different words"] == ["3", "0"] and rows["Letters"] == ["9", "0"]
    assert rows["Mean word length"] == ["3.00", "0.00"]
    assert rows["Words of 3 letters"] == ["3 (75.00%)", "0 (0.00%)"]
    assert rows["Commonest 3-gram"] == ["\u2068على\u2069 · \u2068'ly\u2069 · 2", "–"]
