from lemminflect import getAllLemmas

from lapel_shared.language.en.claims import lexicon


def test_the_tables_say_what_the_library_does():
    for word in list(lexicon._dictionary())[::40]:
        assert lexicon.classes(word) == set(getAllLemmas(word)), word
    assert lexicon.is_proper("london") and not lexicon.is_proper("kettle")
    assert lexicon.is_inflected("kettles") and not lexicon.is_inflected("kettle")
