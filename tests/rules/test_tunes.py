import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules._tunes import match_files
from games.rules.wordlists import PoolEntry


@pytest.mark.parametrize(
    ("title", "artist", "name"),
    [
        ("Waterloo", "ABBA", "Hits/01 - ABBA - Waterloo.mp3"),
        ("Waterloo", "", "waterloo_(2014_remaster).M4A"),
        ("Waterloo", "ABBA", "abba waterloo.ogg"),
        ("Don’t Stop Me Now - Remastered 2011", "Queen", "1-07 Dont Stop Me Now.flac"),
        ("(I Can't Get No) Satisfaction", "", "Satisfaction [Official Video].mp3"),
        ("Déjà Vu", "", "03. Deja\u0301 vu.mp3"),
        ("99 Luftballons", "Nena", "99 Luftballons.mp3"),
        ("1999", "Prince", "Prince - 1999.wav"),
        ("Rock & Roll", "", "Rock and Roll.mp3"),
        ("Mr. Blue Sky", "", "ELO – Mr Blue Sky.mp3"),
        ("上を向いて歩こう", "", "02 上を向いて歩こう.mp3"),
    ],
)
def test_a_file_is_found_as_people_name_it(title, artist, name):
    assert match_files([PoolEntry(title, artist)], ["Other.mp3", name]) == {0: 1}


def test_a_title_inside_a_longer_one_is_another_song():
    assert match_files([PoolEntry("Help")], ["Help Me Rhonda.mp3", "Help/Yesterday.mp3"]) == {}


def test_the_artist_and_the_brackets_settle_between_two_files():
    songs = [PoolEntry("Hello", "Adele"), PoolEntry("Layla (Live)"), PoolEntry("Layla")]
    names = ["Richie/Hello.mp3", "Layla.mp3", "Adele/Hello.mp3", "Layla (Live).mp3"]
    assert match_files(songs, names) == {0: 2, 1: 3, 2: 1}


@given(st.lists(st.text("bcdéф", min_size=1), unique=True), st.randoms(use_true_random=False))
def test_every_song_finds_its_own_file_in_any_order(titles, rng):
    order = rng.sample(titles, len(titles))
    names = [f"{n:02} - X - {title.upper()}.mp3" for n, title in enumerate(order)]
    matched = match_files([PoolEntry(title) for title in titles], names)
    assert [order[matched[n]] for n in range(len(titles))] == titles


@given(st.lists(st.text(max_size=9), max_size=6), st.lists(st.text(max_size=12), max_size=6))
def test_no_file_serves_two_songs(titles, names):
    files = list(match_files([PoolEntry(title) for title in titles], names).values())
    assert len(set(files)) == len(files)
