import pytest

from aftermath.engine.refusal import Refusal
from aftermath.store.userfiles import textfiles, tomlfiles


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_decides(encoding):
    text = "Rat,4,5\n" * 50_000 + "Zoë,9,7\n"
    assert textfiles.text_of(text.replace("\n", "\r\n").encode(encoding), "It") == text


def test_a_named_encoding_is_obeyed():
    assert textfiles.text_of("Zoë".encode(), "It", "cp1252") == "ZoÃ«"
    assert textfiles.text_of("Zoë".encode("utf-8-sig"), "It", "utf_8") == "Zoë"


@pytest.mark.parametrize("encoding", ["utf_8", "hex"])
def test_a_named_encoding_that_does_not_fit_is_refused(encoding):
    with pytest.raises(Refusal, match=f"It is not text in {encoding}"):
        textfiles.text_of("Zoë".encode("cp1252"), "It", encoding)


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_dots_in_tomls_text_and_comments_are_no_key(quote):
    dots = "a." * 50
    assert tomlfiles.parse(f"# {dots}\nlore = {quote}{dots}{quote}", "It") == {"lore": dots}
