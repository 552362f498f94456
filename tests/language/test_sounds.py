import pytest

from sumwise.language.sounds import syllable


@pytest.mark.parametrize("pair", ["马码", "州洲", "消销", "啊阿", "做座"])
def test_characters_of_one_sound_share_a_syllable(pair):
    assert syllable(pair[0]) == syllable(pair[1]) is not None


@pytest.mark.parametrize("pair", ["马埋", "三山", "金京"])
def test_neighbouring_sounds_do_not(pair):
    assert syllable(pair[0]) != syllable(pair[1])


@pytest.mark.parametrize("character", ["a", "，", "鑫", "𠀀"])
def test_a_rare_or_foreign_character_has_none(character):
    assert syllable(character) is None
