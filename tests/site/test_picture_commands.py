import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.models import CardSet, Photo, WordList
from tests.support.photos import photo_file

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("without_ready_lists")]


def run(*arguments):
    call_command(*map(str, arguments), stdout=(out := io.StringIO()), stderr=(err := io.StringIO()))
    return out.getvalue().strip(), err.getvalue()


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "Our_pets" / ".cache").mkdir(parents=True)
    (folder := folder.parent).joinpath("more").mkdir()
    names = ["dog 10.png", "dog 2.png", "red_hen.PNG", "more/Red hen.png", ".cache/a.png"]
    for shade, name in enumerate(names):
        (folder / name).write_bytes(photo_file((shade * 50, 0, 0)))
    for name in ("Thumbs.db", "._dog 2.png", "broken.jpg"):
        (folder / name).write_bytes(b"no picture")
    return folder


def test_a_folder_becomes_a_list_that_exports_and_comes_back(folder, tmp_path, client):
    slug, said = run("import_words", folder)
    pool = WordList.objects.get(slug=slug).to_pool()
    assert (pool.name, len(pool.photo_keys)) == ("Our pets", 3)
    assert [entry.text for entry in pool.entries] == ["dog 2", "dog 10", "Red hen"]
    assert "“broken.jpg” is damaged" in said
    assert said.count("is damaged") == 1

    run("export_words", slug, "--output", exported := tmp_path / "pets.json")
    assert exported.read_text().count("data:image/jpeg;base64,") == 3
    assert client.get(f"/lists/{slug}/export.json").content == exported.read_bytes()
    assert WordList.objects.get(slug=run("import_words", exported)[0]).to_pool() == pool
    assert "photos were left out" in run("export_words", slug, "--output", tmp_path / "a.csv")[1]


def test_a_dry_run_checks_photos_and_stores_none(folder, tmp_path):
    document = json.loads(run("import_words", folder, "--dry-run", "--json")[0])
    document["entries"][0]["picture"] = "data:image/png;base64,AAAA"
    (path := tmp_path / "pets.json").write_text(json.dumps(document))
    back = json.loads(run("import_words", path, "--dry-run", "--json")[0])
    assert [each.get("picture", "")[:10] for each in back["entries"]] == ["", *["data:image"] * 2]
    assert "“dog 2” is damaged" in back["notes"][0]
    assert not Photo.objects.exists()


def test_a_folder_without_pictures_is_refused(tmp_path):
    (tmp_path / "logo.svg").write_text("<svg/>")
    with pytest.raises(CommandError, match=r"no pictures that can be used.*“logo.svg” is an SVG"):
        run("import_words", tmp_path)


def test_words_get_their_pictures(tmp_path):
    (path := tmp_path / "farm.txt").write_text("cow\npig\nduck\ngoat\nfox\nowl\nbat\nwhereas")
    flags = ["--file", path, "--size", 3, "--count", 1, "--output", tmp_path / "cards.json"]
    with pytest.raises(CommandError, match="Try --find-pictures"):
        run("cards", *flags, "--show", "pictures")
    said = run("cards", *flags, "--show", "pictures", "--ink", "outline", "--find-pictures")[1]
    assert "No picture was found for: whereas." in said
    again = ["--set", CardSet.objects.get().token, "--add", 1, "--output", tmp_path / "more.json"]
    run("cards", *again, "--show", "words", "--ink", "colour")
    assert CardSet.objects.values_list("show", "ink").get() == ("pictures", "outline")
    slug = run("import_words", path, "--find-pictures")[0]
    assert WordList.objects.get(slug=slug).entries.get(text="duck").picture == "🦆"
