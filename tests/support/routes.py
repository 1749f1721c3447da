"""Every route, who may use it, and a request to it that works on the rows of `every_row`."""

from dataclasses import dataclass, field, replace
from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.contrib.contenttypes.models import ContentType
from django.urls import URLResolver, get_resolver, resolve, reverse
from django.utils.http import urlsafe_base64_encode

from games.live._call_pictures import sealed_address
from games.models import DailyGame, HiLowGame
from games.printing.jobs import Kind
from games.rules.pictures import Size
from games.services._checker import key_of
from tests.support.client import PASSWORD
from tests.support.every_row import LINK_KEY, hostile
from tests.support.photos import photo_file

# The owner also holds the cookie of the room's player.
ANYONE = frozenset({"visitor", "owner", "stranger", "admin"})
USERS = ANYONE - {"visitor"}
OWNER = frozenset({"owner"})
ADMIN = frozenset({"admin"})
NOBODY = frozenset()

_PAGED = {"page": 1}
# The tables in the admin, and those of their pages that are closed even to an admin.
_IN_THE_ADMIN = {
    "auth.group": [],
    "games.user": [],
    "games.wordlist": [],
    "games.category": [],
    "games.entry": [],
    "games.cardset": ["add"],
    "games.hilowsession": ["add", "delete"],
    "games.room": ["add"],
}


@dataclass(frozen=True)
class Route:
    """`get` and `post` say who is let in. None means that the method itself is refused."""

    args: tuple = ()
    get: frozenset | None = None
    post: frozenset | None = None
    query: dict = field(default_factory=dict)
    fields: dict = field(default_factory=dict)
    # Whether its address is a secret, or gives access to something.
    unlisted: bool = False

    def path(self, name):
        return reverse(name, args=self.args)


def route_names(patterns=None, namespace=""):
    """The name of every route, or its pattern where it has none."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from route_names(pattern.url_patterns, namespace + inner)
        elif pattern.name or namespace != "admin:":
            yield namespace + (pattern.name or str(pattern.pattern))


def routes(rows):
    return {
        **_site(),
        **_accounts(rows),
        **_lists(rows),
        **_sets(rows),
        **_pictures(rows),
        **_odds(rows),
        **_rooms(rows),
        **_by_link(rows),
        **_programmes(rows),
        **_hilow(rows),
        **_leagues(rows),
        **_admin(rows),
    }


def addresses(rows, role):
    """Where a role may GET, outside the admin. Event streams never end, so they are left out."""
    return {
        name: reverse(name, args=route.args, query=route.query)
        for name, route in routes(rows).items()
        if role in (route.get or ()) and not name.startswith("admin:") and "events" not in name
    }


def _site():
    pages = {name: Route(get=ANYONE) for name in ("home", "help", "healthz", "robots")}
    return pages | {"choose-language": Route(post=ANYONE, fields={"language": "fr", "next": "/"})}


def _accounts(rows):
    new_user = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    new_password = dict.fromkeys(["old_password", "new_password1", "new_password2"], PASSWORD)
    password, email = {"password": PASSWORD}, {"email": rows.owner.email}
    user_id = urlsafe_base64_encode(str(rows.owner.pk).encode())
    reset_link = (user_id, default_token_generator.make_token(rows.owner))
    back = {"next": "/hilow/"}
    return {
        "signup": Route((), ANYONE, ANYONE, back, new_user | back),
        "login": Route((), ANYONE, ANYONE, back, {"username": "stranger"} | password | back),
        "logout": Route(post=ANYONE, fields=back),
        "account": Route(get=USERS),
        "account-data": Route(get=USERS),
        "account-email": Route((), USERS, USERS, fields=email | password),
        "account-delete": Route((), USERS, USERS, fields=password),
        "password-change": Route((), USERS, USERS, fields=new_password),
        "password-reset": Route((), ANYONE, ANYONE, fields=email),
        "password-new": Route(reset_link, ANYONE, ANYONE, fields=new_password, unlisted=True),
        # There is an admin already, so even the true link is dead.
        "first-admin": Route((rows.first_admin_token,), NOBODY, NOBODY, {}, new_user, True),
    }


def _lists(rows):
    slug, pasted = (rows.word_list.slug,), {"text": hostile("pasted")}
    search = {"q": "script"} | _PAGED

    def edited(**request):
        return Route(slug, OWNER, OWNER, **request)

    return {
        "lists": Route(get=ANYONE, query={"q": "script"}),
        "generator": Route(("addition",), get=ANYONE, query={"least": 2, "most": 30}),
        "list-reading": Route(post=ANYONE, fields=pasted),
        "list-new": Route((), USERS, USERS, fields=pasted | {"name": hostile("new")}),
        "list": Route(slug, get=OWNER, query=search),
        "list-export": Route((*slug, "csv"), get=OWNER),
        "list-copy": Route(slug, get=ANYONE, post=OWNER),
        "list-add": edited(fields=pasted),
        "list-entries": edited(query=search),
        "list-pictures": edited(fields={"find_pictures": "on", "chosen_pictures": "{}"}),
        "list-categories": edited(),
        "list-details": edited(),
        "list-delete": edited(),
    }


def _sets(rows):
    token = (rows.word_set.token,)
    choices = {"paper": "a4", "orientation": "portrait", "per_page": 2, "from": 1, "to": 2}
    choices["labels"] = settings.LANGUAGE_CODE
    entries = "\n".join(hostile(number) for number in range(9))
    new_set = {"source": "paste", "text": entries, "title": hostile("new"), "count": 2}
    printed = Route(token, get=ANYONE, query=choices, unlisted=True)
    return {
        "new-set": Route((), ANYONE, ANYONE, {"list": rows.word_list.slug, "size": 3}, new_set),
        "new-set-preview": Route(post=ANYONE, fields=new_set),
        "my-sets": Route(get=ANYONE, query=_PAGED),
        "set": Route(token, get=ANYONE, query=choices, unlisted=True),
        "more-cards": Route(token, get=ANYONE, post=OWNER, fields={"count": 1}, unlisted=True),
        "keep-list": Route(token, get=ANYONE, post=OWNER, unlisted=True),
        "rename-set": Route(
            token, get=ANYONE, post=OWNER, fields={"title": hostile("new")}, unlisted=True
        ),
        "keep-choices": Route(token, post=OWNER, fields={"paper": "letter"}, unlisted=True),
        "delete-set": Route(token, OWNER, OWNER, unlisted=True),
        "sheet": printed,
        "print-preview": printed,
        "set-themes": printed,
        "new-set-themes": Route(post=ANYONE, fields=new_set),
        **{f"{kind}-{page}": printed for kind in Kind for page in ("pdf", "progress")},
    }


class _Upload:
    """A file that can be sent any number of times."""

    name = f"{hostile('photo').replace('/', '')}.png"

    def read(self):
        return photo_file()


def _pictures(rows):
    photo = (rows.photo_key, "small")
    call = resolve(sealed_address(rows.room.current_round(), 1, Size.SMALL)).kwargs
    return {
        "picture-search": Route(get=ANYONE, query={"q": "牛", "language": "ja"}),
        "upload-photo": Route(post=ANYONE, fields={"file": _Upload()}, unlisted=True),
        "built-in-picture": Route(("1f404",), get=ANYONE),
        "photo": Route(photo, get=OWNER | ADMIN, unlisted=True),
        "set-photo": Route((rows.word_set.token, *photo), get=ANYONE, unlisted=True),
        "call-picture": Route(tuple(call.values()), get=ANYONE, unlisted=True),
        "room-photo": Route((rows.room.code, *photo), get=ANYONE, unlisted=True),
    }


def _odds(rows):
    query = {"set": rows.word_set.token, "cards": 2}
    return {
        "planner": Route(get=ANYONE, query=query, unlisted=True),
        "planner-fit": Route(get=ANYONE, query=query, unlisted=True),
        "watch": Route(get=ANYONE, query=query | {"seed": "1"}, unlisted=True),
    }


def _rooms(rows):
    room = rows.room
    arrangement = {"mode": "hand", "prizes": 1, "stage_1": "line", "paper": "1-6", "cards_each": 2}
    arrangement["language"] = settings.LANGUAGE_CODE
    planned = {"mode": "hand", "pattern": "full", "cards": 2}
    marks = {"round_id": room.current_round().pk, "card": rows.player.cards.get().number, "on": 0}

    def in_room(*more, **rule):
        return Route((room.code, *more), unlisted=True, **rule)

    return {
        "host": Route((), ANYONE, ANYONE, fields={"game": "90"}),
        "start-room": Route((rows.word_set.token,), post=ANYONE, fields=planned, unlisted=True),
        "room": in_room(get=OWNER, query={"card": 1, "watch": "on", "find": "pat"}),
        "room-events": in_room(get=OWNER),
        "room-move": in_room("reveal", post=OWNER, fields={"step": room.step, "call": 1}),
        "room-settings": in_room(get=OWNER, post=OWNER, fields=arrangement),
        "room-sayings": Route(
            (rows.ball_room.code,), get=OWNER, post=OWNER, fields={"in_use": "on"}, unlisted=True
        ),
        "room-music": in_room(post=OWNER, fields={"names": f"{hostile('song')}.mp3"}),
        "checker": in_room(
            key_of(room), get=ANYONE, post=ANYONE, query={"card": 1}, fields={"show": ""}
        ),
        "room-rounds": in_room(get=OWNER, query=_PAGED),
        "delete-room": in_room(post=OWNER),
        "board": in_room(get=ANYONE, query={"i": "invitation"}),
        "board-events": in_room(get=ANYONE),
        "join": Route(get=ANYONE, query={"code": room.code}, unlisted=True),
        "mistyped-code": Route((f"{room.code}-",), get=ANYONE, unlisted=True),
        "play": in_room(get=ANYONE, post=ANYONE, fields={"name": hostile("new"), "cards": 1}),
        "play-events": in_room(get=OWNER),
        "take-card": in_room(post=OWNER, fields={"cards": 2}),
        "mark": in_room(post=OWNER, fields=marks | {"off": 1}),
        "claim": in_room(post=OWNER),
    }


def _by_link(rows):
    player, room = rows.link_player, rows.link_player.room
    card, round_id = player.cards.get(), room.current_round().pk
    marks = {"round_id": round_id, "card": card.number, "on": 3, "off": 1}
    note = {"round_id": round_id, "square": card.squares[1], "text": hostile("new"), "seen": ""}
    note |= {"date": "2026-03-01", "is_shared": "on"}
    asked = {"note": player.notes.get().pk, "position": 1, "date": "2026-03-01"}

    def in_game(*more, of=player, **rule):
        return Route((of.room.code, *more), unlisted=True, **rule)

    return {
        "set-by-link": Route((rows.word_set.token,), ANYONE, ANYONE, {}, {"way": "race"}, True),
        "list-by-link": Route((rows.word_list.slug,), ANYONE, OWNER, fields={"way": "link"}),
        "pot-luck": Route((), ANYONE, ANYONE),
        "personal-link": in_game(LINK_KEY, get=ANYONE, post=ANYONE),
        "keep-card": in_game(of=rows.racer, get=ANYONE, post=ANYONE),
        "tick": in_game(post=OWNER, fields=marks),
        "link-events": in_game(get=OWNER),
        "send-square": in_game(
            of=rows.sender, get=ANYONE, post=OWNER, fields={"text": hostile("new")}
        ),
        "note": in_game(get=OWNER, post=OWNER, query=asked, fields=note),
        "link-players": in_game(of=rows.racer, get=OWNER, query=_PAGED),
        "link-card": in_game(player.pk, get=OWNER),
        "card-sheet": in_game(get=OWNER),
        "card-picture": in_game(get=OWNER),
    }


def link_pages(rows):
    """The routes that a game by link shares with a called game, in each way of playing."""
    players = (rows.link_player, rows.racer, rows.sender)
    pages = ("room", "board", "play")
    return [reverse(page, args=[player.room.code]) for player in players for page in pages]


def _programmes(rows):
    token, code = (rows.programme_set.token,), (rows.programme_room.code,)
    written = {"title": hostile("new"), "books": 2, "per_page": 1, "seconds": 8}
    written |= {"form-TOTAL_FORMS": 2, "form-INITIAL_FORMS": 2}
    for row in ("form-0", "form-1"):
        written |= {f"{row}-colour": "red", f"{row}-pattern_1": "line"}
    written |= {"form-0-prize_1": hostile("prize"), "form-0-break_minutes": 5}
    chosen = {"order": "stacks", "first": 1, "last": 2, "game": 1, "paper": "letter"}
    printed = Route(token, get=ANYONE, query=chosen, unlisted=True)
    names = {str(rows.programme_room.rounds.first().claims.get().pk): hostile("new")}
    return {
        "new-programme": Route((), ANYONE, ANYONE, {"again": token[0]}, written, True),
        "programme": Route(token, ANYONE, ANYONE, chosen, {"paper": "1-2", "mode": "hand"}, True),
        "edit-programme": Route(token, OWNER, OWNER, fields=written, unlisted=True),
        "more-books": Route(token, ANYONE, OWNER, fields={"books": 1}, unlisted=True),
        "booklets-pdf": printed,
        "booklets-progress": printed,
        "room-results": Route(code, OWNER, OWNER, _PAGED, names, True),
        "room-results-csv": Route(code, OWNER, query={"zone": "Asia/Tokyo"}, unlisted=True),
    }


def _hilow(rows):
    move = {"move": "higher", "step": HiLowGame.objects.latest_of(rows.owner.pk).step}
    daily = DailyGame.objects.on_table_of(rows.owner)
    return {
        "hilow": Route((), ANYONE, ANYONE, fields=move),
        "daily": Route((), ANYONE, USERS, fields={"move": "higher", "step": daily.step}),
        "daily-day": Route((daily.day - timedelta(days=1),), USERS, USERS),
        "practice": Route((), ANYONE, ANYONE, fields={"move": "deal", "step": ""}),
        "hilow-record": Route(get=USERS, query=_PAGED),
        "hilow-session": Route((rows.owner.hilow_sessions.earliest("pk").pk,), OWNER, query=_PAGED),
        "leaderboards": Route(get=ANYONE, query={"board": "score", "period": "all"} | _PAGED),
        "leaderboards-listing": Route(post=USERS, fields={"hides_scores": "on"}),
    }


def _leagues(rows):
    def in_league(get, post, **request):
        return Route((rows.league.pk,), get, post, unlisted=True, **request)

    name = {"name": hostile("new")}
    return {
        "leagues": Route((), USERS, USERS, fields=name),
        "league-join": Route((rows.league.token,), ANYONE, USERS, unlisted=True),
        "league": in_league(OWNER, None, query={"board": "daily", "period": "all"} | _PAGED),
        "league-members": in_league(OWNER, OWNER, fields=name),
        "league-link": in_league(ANYONE, OWNER),
        "league-remove": in_league(ANYONE, OWNER, fields={"member": rows.stranger.pk}),
        # Whoever is not in it has nothing to leave, and is sent to their own leagues.
        "league-leave": in_league(ANYONE, USERS),
        "league-delete": in_league(ANYONE, OWNER),
    }


def _admin(rows):
    def for_admins(*args, **request):
        return Route(args, ADMIN, ADMIN, **request)

    lookup = {
        "app_label": "games",
        "model_name": "wordlist",
        "field_name": "owner",
        "term": "o",
    }
    rules = {
        "index": for_admins(),
        "app_list": for_admins("games"),
        "jsi18n": Route(get=ADMIN),
        "autocomplete": Route(get=ADMIN, query=lookup),
        "login": Route((), ANYONE, ANYONE, fields={"username": "admin", "password": PASSWORD}),
        "logout": Route(post=ADMIN),
        "password_change": for_admins(),
        "password_change_done": Route(get=ADMIN),
        "view_on_site": for_admins(ContentType.objects.get_for_model(rows.room).pk, rows.room.pk),
        "auth_user_password_change": for_admins(rows.owner.pk),
        "games_wordlist_pictures": for_admins(rows.word_list.pk),
        "games_wordlist_sample": Route((rows.word_list.pk,), get=ADMIN),
    }
    for label, closed in _IN_THE_ADMIN.items():
        pk = apps.get_model(label).objects.earliest("pk").pk
        action = {"action": "delete_selected", "_selected_action": pk}
        pages = {
            "changelist": for_admins(query={"q": "script", "o": "1", "p": "1"}, fields=action),
            "add": for_admins(),
            "change": for_admins(pk),
            "history": for_admins(pk),
            "delete": for_admins(pk),
        }
        for page, route in pages.items():
            name = f"{label.replace('.', '_')}_{page}"
            rules[name] = Route(route.args, NOBODY, NOBODY) if page in closed else route
    # These can be looked at, but not changed.
    for name in ("games_cardset_change", "games_hilowsession_change", "games_room_change"):
        rules[name] = replace(rules[name], post=NOBODY)
    overridden = {"admin-shortcut": rules["view_on_site"]}
    return {f"admin:{name}": route for name, route in rules.items()} | overridden
