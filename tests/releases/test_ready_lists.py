"""A site that ran the first release gets the later lists, and keeps what its admin did."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.releases.keep import FOLDER

_LOOK = """
from games.models import WordList
from games.services.setup import prepare_site
prepare_site()
WordList.objects.get(slug="halloween").delete()
prepare_site()
print(WordList.objects.exclude(topic="").count())
print(*WordList.objects.filter(slug__startswith="road-trip").values_list("name", "topic"))
print(WordList.objects.filter(slug__in=["halloween", "meeting-buzzwords"]).exists())
print(*WordList.objects.filter(name="Christmas").values_list("slug", "theme"))
"""


@pytest.mark.sqlite_only
def test_the_upgrade_adds_the_new_lists_once(empty_site):
    empty_site.folder.mkdir()
    old = shutil.copy(FOLDER / "1.0.0.sqlite3", empty_site.folder / "bingosite.sqlite3")
    with closing(sqlite3.connect(old)) as database, database:
        database.executescript("""
            UPDATE games_wordlist SET name = 'Our trip' WHERE slug = 'road-trip';
            UPDATE games_wordlist SET name = 'Christmas', slug = 'christmas'
                WHERE slug = 'times-tables';
            DELETE FROM games_entry WHERE word_list_id =
                (SELECT id FROM games_wordlist WHERE slug = 'meeting-buzzwords');
            DELETE FROM games_wordlist WHERE slug = 'meeting-buzzwords';
        """)
    ready = len(list((FOLDER.parent.parent / "games" / "data").glob("*.json")))
    assert empty_site.python(_LOOK).splitlines() == [
        str(ready - 3),  # Two were deleted, and one is no longer known by its slug.
        "('Our trip', 'travel')",
        "False",
        "('christmas', '') ('christmas-2', 'winter')",
    ]
