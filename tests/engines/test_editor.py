"""Back in the row editor, where these browsers bring a page back as it was left."""

import uuid

from tests.support.client import PASSWORD

_MAKE_LIST = """
from games.models import User
from games.rules.wordlists import Pool, PoolEntry
from games.services.wordlists import create_list
owner = User.objects.create_user({name!r}, password={password!r})
pool = Pool(tuple(PoolEntry(f"word {{n}}") for n in range(60)))
print(create_list(pool, owner=owner).get_absolute_url())
"""
_FIRST_ROW = "return document.querySelector('[name=form-0-text]').value"


def test_back_after_a_save_shows_the_saved_rows_and_they_can_be_changed_back(engine, server):
    name = uuid.uuid4().hex
    address = server.site.python(_MAKE_LIST.format(name=name, password=PASSWORD))
    engine.visit(f"{address}entries/")
    engine.fill("username", name)
    engine.fill("password", PASSWORD)
    engine.press("Log in", among="button")
    engine.press("Delete", among="label")
    engine.fill("form-1-text", "mistake")
    engine.press("2", among="button")
    engine.see("Entries 51 to 59")
    engine.driver.execute_script("setTimeout(() => history.back())")
    engine.until(lambda: engine.driver.execute_script(_FIRST_ROW) == "mistake", "saved row")
    engine.fill("form-0-text", "word 1")
    engine.press("Save changes")
    engine.see("Saved: 1 changed or added, 0 deleted.")
    assert engine.driver.execute_script(_FIRST_ROW) == "word 1"
