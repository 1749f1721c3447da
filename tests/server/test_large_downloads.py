from tests.support.client import HttpClient

MANY_SETS = """
from games.models import *
owner = User.objects.get(username="collector")
CardSet.objects.bulk_create(
    CardSet(owner=owner, game="words", title=str(n), snapshot={"name": "é" * 500_000})
    for n in range(6)
)
"""


def test_a_download_too_large_for_memory_arrives_whole(site):
    server = site.serve()
    client = HttpClient(server.url).sign_up("collector")
    site.python(MANY_SETS)
    reply = client.get("/accounts/data.json")
    assert int(reply.headers["Content-Length"]) == len(reply.body) > 6_000_000
    assert [card_set["title"] for card_set in reply.json()["sets"]] == list("543210")
    assert "Traceback" not in server.output()
