import doctest
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_manuals_examples_run():
    text = MANUAL.read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, MANUAL.name, str(MANUAL), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried > 20 and not failed
