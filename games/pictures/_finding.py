"""Finds built-in pictures by their names."""

from dataclasses import replace
from functools import cache

from games.pictures._built_in import built_in
from games.rules.wordlists import Pool, text_key


def picture_for(word: str, language: str) -> str:
    """A picture that is surely right, or else none."""
    return _by_name().get(text_key(word), "")


def with_pictures(pool: Pool) -> Pool:
    """Entries that have a picture keep it."""
    found = (
        replace(entry, picture=entry.picture or picture_for(entry.text, pool.language))
        for entry in pool.entries
    )
    return replace(pool, entries=tuple(found))


def suggestions(word: str, language: str, most: int = 4) -> list[str]:
    """Pictures that may suit an entry, the best first."""
    return search(word, language, most)


def search(query: str, language: str, most: int = 48) -> list[str]:
    """Pictures for what has been typed so far, the best first."""
    return [picture for name, picture in _by_name().items() if text_key(query) in name][:most]


def name_of(picture: str, language: str) -> str:
    import emoji

    return emoji.demojize(picture, delimiters=("", "")).replace("_", " ")


@cache
def _by_name() -> dict[str, str]:
    import emoji

    return {text_key(name_of(each, "en")): built_in(each) for each in emoji.EMOJI_DATA}
