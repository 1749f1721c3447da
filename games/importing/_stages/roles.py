"""A role for each column: by the user's choice, then by its name, then by what it holds."""

import re
from collections.abc import Sequence
from statistics import fmean

from games.importing._stages.columns import Column, columns_of, spells_bingo
from games.importing._stages.languages import is_for_a_language, scripts_of
from games.importing._stages.names import names_a_role, names_artists, rank_of, role_of
from games.importing._stages.pictures import are_pictures
from games.importing._values import Doubt, Table, about
from games.importing.choices import (
    ALL_COLUMNS,
    CATEGORY,
    CLUE,
    ENTRY,
    LEAVE_OUT,
    NO_COLUMN,
    PICTURE,
    QUOTA_ROLES,
    Choices,
)
from games.importing.wording import listed, quoted
from games.language import gettext as _
from games.language import ngettext
from games.rules.errors import RefusalError
from games.rules.limits import MAX_CATEGORIES, MAX_NAME_LENGTH
from games.rules.wordlists import ENTRY_FIELDS, text_key


class _MissingColumnError(RefusalError):
    pass


def assign_roles(tables: Sequence[Table], choices: Choices) -> list[Table]:
    """A table without a column that was chosen is skipped, if another has it."""
    done, missing = [], []
    for table in tables:
        try:
            done.append(_with_roles(table, choices) if table.rows and not table.roles else table)
        except _MissingColumnError as error:
            missing.append(error)
            note = _("A table without the chosen column was skipped at %(place)s.")
            done.append(table.noting(note % {"place": table.rows[0].place}, rows=[]))
    if missing and not any(ENTRY in table.roles for table in done):
        raise missing[0]
    return done


def _with_roles(table: Table, choices: Choices) -> Table:
    columns = columns_of(table)
    named = {ENTRY: choices.column, CLUE: choices.clue_column, CATEGORY: choices.category_column}
    asked = {role: name for role, name in named.items() if name not in ("", ALL_COLUMNS, NO_COLUMN)}
    found = {_find(columns, name): role for role, name in asked.items()}
    if len(found) < len(asked):
        refusal = _("The entries, the clues and the categories each need their own column.")
        raise RefusalError(refusal)
    chosen = found | {c: role for c, role in zip(columns, choices.roles, strict=False) if role}
    roles = _guess(columns, {})
    is_grid = list(roles.values()).count(ENTRY) > 1
    if choices.column == ALL_COLUMNS:
        roles = dict.fromkeys(columns, ENTRY)
    elif chosen and not (is_grid and not found and {*chosen.values()} <= {ENTRY, LEAVE_OUT}):
        roles = _corrected(columns, roles, chosen)
    roles = {c: role for c, role in (roles | chosen).items() if named.get(role) != NO_COLUMN}
    final = tuple(roles.get(column, LEAVE_OUT) for column in columns)
    is_guess = not chosen and choices.column != ALL_COLUMNS
    return table.noting(*_report(columns, final, is_guess), roles=final)


def _find(columns: Sequence[Column], choice: str) -> Column:
    if re.fullmatch(r"\d{1,4}", choice) and 1 <= int(choice) <= len(columns):
        return columns[int(choice) - 1]
    for column in columns:
        if column.name and text_key(column.name) == text_key(choice):
            return column
    refusal = ngettext(
        "There is no column %(name)s. This list has %(count)s column, counted from 1 (%(all)s).",
        "There is no column %(name)s. This list has %(count)s columns, counted from 1 (%(all)s).",
        len(columns),
        name=quoted(choice),
        all=listed([column.label for column in columns]),
    )
    raise _MissingColumnError(refusal)


def _corrected(
    columns: list[Column], guessed: dict[Column, str], chosen: dict[Column, str]
) -> dict[Column, str]:
    """Leaving a column out promotes no other, unless it held the entries."""
    fixed = {c: role for c, role in chosen.items() if role != LEAVE_OUT or guessed.get(c) == ENTRY}
    # Entries and clues change places in one step.
    is_swap = any(guessed.get(c) == CLUE and role == ENTRY for c, role in fixed.items())
    if is_swap and CLUE not in fixed.values():
        fixed = {c: CLUE for c, role in guessed.items() if role == ENTRY} | fixed
    roles = _guess(columns, fixed)
    return roles if ENTRY in (roles | chosen).values() else _guess(columns, chosen)


def _guess(columns: list[Column], fixed: dict[Column, str]) -> dict[Column, str]:
    if not fixed and spells_bingo([column.name for column in columns]):
        return dict.fromkeys(columns, ENTRY)
    used = [column for column in columns if column.values]
    has_words = not all(column.holds_identifiers or column.is_numeric for column in used)
    # Beside one other column, numbers are values: 25000 and "twenty-five thousand".
    codes = [c for c in used if has_words and c.holds_identifiers]
    codes = [c for c in codes if used[2:] or not any(map(str.isdecimal, c.values))]
    usable = [column for column in used if column not in codes]
    # A column that is plainly named for a role has it whatever it holds, as in our own export.
    roles = _by_name([c for c in columns if c not in codes or names_a_role(c.name)], fixed)
    drawn = [c for c in usable if c not in roles and are_pictures(c.values[:50])]
    if len(drawn) == 1 and usable[1:] and PICTURE not in roles.values():
        roles[drawn[0]] = PICTURE
    free = [c for c in usable if c not in roles and role_of(c.name) != LEAVE_OUT]
    if not free and ENTRY not in roles.values():
        free = [c for c in usable if c not in roles] or [c for c in used if c not in fixed][:1]
    return _by_content(free, roles, max((len(column.values) for column in used), default=0))


def _by_name(columns: list[Column], fixed: dict[Column, str]) -> dict[Column, str]:
    roles = dict(fixed)
    unknown = [c for c in columns if c.name and c.values and not role_of(c.name, exactly=True)]
    languages = [c for c in unknown if len(columns) > 2 and is_for_a_language(c.name)]
    is_playlist = any(names_artists(column.name) for column in columns)
    for role in (*ENTRY_FIELDS, *QUOTA_ROLES):
        if role in roles.values() or (role in QUOTA_ROLES and CATEGORY not in roles.values()):
            continue
        named = [c for c in columns if c not in roles and role_of(c.name) == role]
        if role == CLUE and is_playlist:
            named = [c for c in named if names_artists(c.name)]
        elif role == CATEGORY and is_playlist:
            named = [c for c in named if text_key(c.name) not in ("type", "kind")]
        exact = [c for c in named if role_of(c.name, exactly=True)]
        named = exact or [c for c in named if role in (ENTRY, CLUE) and not c.is_numeric]
        spoken = [c for c in languages if c not in roles and role in (ENTRY, CLUE) and not exact]
        if best := spoken[:1] or sorted(named, key=lambda c: (not c.values, rank_of(c.name))):
            roles[best[0]] = role
    return roles


def _by_content(free: list[Column], roles: dict[Column, str], height: int) -> dict[Column, str]:
    has_entry = ENTRY in roles.values()
    if len(free) > 1 and not all(column.is_numeric for column in free):
        free = free[free[0].is_numbering(from_anywhere=len(free) > 2) :]
    if len(free) > 2 or has_entry:
        filled = [c for c in free if c.name or height < 4 or len(c.values) > max(1, height / 4)]
        free = filled or free
    if CATEGORY not in roles.values() and len(free) + has_entry > 1:
        groupings = [c for c in free if _is_grouping(c, height, is_first=c is free[0])]
        # One value throughout, beside other fields, groups nothing.
        varied = [c for c in groupings if len(set(c.values)) > 1 or (len(free) == 2 and not roles)]
        if len(varied) == 1 and (len(free) < 4 or not roles):
            roles = roles | {varied[0]: CATEGORY}
        if has_entry or len(groupings) < len(free):
            free = [c for c in free if c not in groupings]
    if not roles and _is_grid(free):
        return dict.fromkeys(free, ENTRY)
    if not has_entry and free:
        roles, free = roles | {free[0]: ENTRY}, free[1:]
    worded = [c for c in free if not c.is_numeric or (len(free) == 1 and not c.name)]
    return roles | {worded[0]: CLUE} if len(worded) == 1 and CLUE not in roles.values() else roles


def _is_grouping(column: Column, height: int, *, is_first: bool) -> bool:
    """A few names, each repeated, or written once at the left of the rows that they cover."""
    different = len(set(column.values))
    if column.is_numeric or different > MAX_CATEGORIES or height < 4:
        return False
    fits = max(map(len, column.values)) <= MAX_NAME_LENGTH
    return fits and different * 2 <= (height if is_first else len(column.values))


def _is_grid(columns: Sequence[Column]) -> bool:
    """Whether the columns are all of one kind, as on a card, rather than fields of a record."""
    if len(columns) > 1 and all(len(column.values) == 1 for column in columns):
        return not columns[0].name
    if len(columns) > 1 and all(re.search(r"\d$", column.name) for column in columns):
        return True
    if len(columns) < 3 or any(role_of(column.name, exactly=True) for column in columns):
        return False
    kinds = {
        (c.is_numeric, *dict(scripts_of(v[0] for v in c.values[:50]).most_common(1)))
        for c in columns
    }
    lengths = [fmean(map(len, column.values)) + 2 for column in columns]
    is_even = len(columns[0].values) <= 4 * len(columns[1].values)
    return is_even and len(kinds) == 1 and max(lengths) < 2.2 * min(lengths)


def _report(columns: list[Column], roles: tuple[str, ...], is_guess: bool) -> list[str]:
    holders = {role: [c for c in columns if roles[c.index] == role] for role in roles}
    unused = [column for column in holders.get(LEAVE_OUT, []) if column.values]
    not_used = about(_("Not used: column %(which)s."), unused)
    if roles.count(ENTRY) > 1:
        note = _("Every cell is an entry.")
        return [Doubt(note) if is_guess and not columns[0].name else note, not_used]
    as_named = all(roles[c.index] in (role_of(c.name), LEAVE_OUT) for c in columns)
    if sum(bool(column.values) for column in columns) < 2 or (as_named and not unused):
        return []
    entries = holders.get(ENTRY, [])
    note = about(_("Entries are from column %(which)s."), entries)
    varied = [c for c in unused if len(set(c.values)) > 1 or len(c.values) == 1]
    rivals = [c for c in varied if not (c.is_numeric or c.holds_identifiers or role_of(c.name))]
    is_named = any(role_of(c.name) or is_for_a_language(c.name) for c in entries)
    if is_guess and rivals and not is_named:
        note = Doubt(about(_("Entries are from column %(which)s. Another may be meant."), entries))
    clues = about(_("Clues are from column %(which)s."), holders.get(CLUE, []))
    categories = about(_("Categories are from column %(which)s."), holders.get(CATEGORY, []))
    pictures = about(_("Pictures are from column %(which)s."), holders.get(PICTURE, []))
    return [note, clues, categories, pictures, not_used]
