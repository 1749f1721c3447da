"""Lists that the first release stored can be searched, and have no category fall back on itself."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.releases.keep import FOLDER

_LOOK = """
from games.models import Category, Entry, WordList
from games.services.setup import prepare_site
prepare_site()
print(Entry.objects.matching("ÉCLAIR").count(), WordList.objects.filter(key="école").count())
print([category.fallback_id for category in Category.objects.filter(pk__in=[1, 2])])
"""


@pytest.mark.sqlite_only
def test_the_upgrade_fills_the_keys_and_clears_only_a_fallback_on_itself(empty_site):
    empty_site.folder.mkdir()
    old = shutil.copy(FOLDER / "1.0.0.sqlite3", empty_site.folder / "bingosite.sqlite3")
    with closing(sqlite3.connect(old)) as database, database:
        database.execute("UPDATE games_entry SET clue = 'Un Éclair' WHERE id IN (1, 30)")
        database.execute("UPDATE games_wordlist SET name = 'École' WHERE id = 1")
        database.execute("UPDATE games_category SET fallback_id = 2 WHERE id IN (1, 2)")
    assert empty_site.python(_LOOK).splitlines() == ["2 1", "[2, None]"]
