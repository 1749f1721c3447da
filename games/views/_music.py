"""Music bingo. Only the files' names come here: the sound stays on the host's computer."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from games.forms._music import SoundFilesForm
from games.lanes import LaneName, in_lane
from games.rules._tunes import match_files
from games.rules.wordlists import PoolEntry
from games.views.room_access import hosted_room, refusal
from games.views.throttling import PREVIEWS, throttle


@in_lane(LaneName.SLOW)
@require_POST
def match_music(request: HttpRequest, code: str) -> HttpResponse:
    card_set = hosted_room(request, code).card_set
    if not card_set.pool:
        raise Http404
    throttle(request, PREVIEWS)
    form = SoundFilesForm(request.POST)
    if not form.is_valid():
        return refusal(form.errors["names"][0], 400)
    names = form.cleaned_data["names"]
    # Where the artists are on the cards, the titles are what is called.
    songs = [
        PoolEntry(entry.clue or entry.text, entry.text) if card_set.has_clues_on_cards else entry
        for entry in card_set.pool.entries
    ]
    matched = match_files(songs, names)
    used = set(matched.values())
    context = {
        "matched": len(matched),
        "total": len(songs),
        "silent": [song.text for index, song in enumerate(songs) if index not in matched],
        "spare": [name.rpartition("/")[2] for n, name in enumerate(names) if n not in used],
    }
    files = {index + 1: number for index, number in matched.items()}
    report = render_to_string("rooms/host/_matches.html", context)
    return JsonResponse({"files": files, "report": report})
