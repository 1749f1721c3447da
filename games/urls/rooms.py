from django.urls import path, register_converter
from django.urls.converters import StringConverter

from games.forms.players import CODE_PATTERN
from games.views import _finding_the_way, pictures, players, room_moves, rooms
from games.views._checker import keypad
from games.views._music import match_music
from games.views._results import results, results_file
from games.views._sayings import sayings


class _CodeConverter(StringConverter):
    regex = CODE_PATTERN

    def to_python(self, value: str) -> str:
        return value.upper()


register_converter(_CodeConverter, "room")

urlpatterns = [
    path("host/", _finding_the_way.host, name="host"),
    path("sets/<slug:token>/rooms/", rooms.start_room, name="start-room"),
    path("rooms/<room:code>/", rooms.host_page, name="room"),
    path("rooms/<room:code>/events/", rooms.host_events, name="room-events"),
    path("rooms/<room:code>/moves/<slug:move>/", room_moves.make_move, name="room-move"),
    path("rooms/<room:code>/settings/", rooms.room_settings, name="room-settings"),
    path("rooms/<room:code>/rounds/", rooms.past_rounds, name="room-rounds"),
    path("rooms/<room:code>/sayings/", sayings, name="room-sayings"),
    path("rooms/<room:code>/music/", match_music, name="room-music"),
    path("rooms/<room:code>/check/<slug:key>/", keypad, name="checker"),
    path("rooms/<room:code>/results/", results, name="room-results"),
    path("rooms/<room:code>/results.csv", results_file, name="room-results-csv"),
    path("rooms/<room:code>/delete/", rooms.delete_room, name="delete-room"),
    path("rooms/<room:code>/board/", rooms.board, name="board"),
    path("rooms/<room:code>/board/events/", rooms.board_events, name="board-events"),
    path("play/", players.enter_code, name="join"),
    path("play/<room:code>/", players.play, name="play"),
    path("play/<room:code>/events/", players.player_events, name="play-events"),
    path("play/<room:code>/cards/", players.take_card, name="take-card"),
    path("play/<room:code>/marks/", players.mark, name="mark"),
    path("play/<room:code>/claim/", players.claim, name="claim"),
    path(
        "play/<room:code>/photos/<slug:key>/<slug:size>.jpg", pictures.room_photo, name="room-photo"
    ),
    path(
        "play/<room:code>/calls/<int:number>/<slug:seal>/<slug:size>",
        pictures.call_picture,
        name="call-picture",
    ),
    path("play/<str:typed>/", players.mistyped_code, name="mistyped-code"),
]
