"""Lists that nobody should have to type. Each answer appears once, in ascending order."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from random import Random

from games.language import gettext as _
from games.language import ngettext
from games.rules.cards import WORD_SIZES, Game, Grid
from games.rules.errors import RefusalError
from games.rules.limits import MAX_ENTRIES
from games.rules.wordlists import PoolEntry

Entries = tuple[PoolEntry, ...]


class Letters(StrEnum):
    CAPITAL = "capital"
    SMALL = "small"
    BOTH = "both"


def numbers(least: int, most: int, step: int = 1) -> Entries:
    return tuple(PoolEntry(text=str(number)) for number in _answers(least, most, step))


def alphabet(letters: Letters) -> Entries:
    form = {Letters.CAPITAL: "{0}", Letters.SMALL: "{1}", Letters.BOTH: "{0}{1}"}[letters]
    return tuple(
        PoolEntry(text=form.format(letter, letter.lower()))
        # Translators: the capital letters of your own alphabet, with spaces between.
        for letter in _("A B C D E F G H I J K L M N O P Q R S T U V W X Y Z").split()
    )


def sums(least: int, most: int, random: Random) -> Entries:
    """Nought is added only where there is no other way to the answer."""

    def clue(answer: int) -> str:
        first = random.randint(1, answer - 1) if answer > 1 else random.randint(0, answer)
        return f"{first} + {answer - first}"

    return _entries((answer, clue(answer)) for answer in _answers(least, most))


def differences(least: int, most: int, random: Random) -> Entries:
    """No number in a clue is above `most`, as a class that works "within 20" expects."""

    def clue(answer: int) -> str:
        first = random.randint(min(answer + 1, most), most)
        return f"{first} − {first - answer}"

    return _entries((answer, clue(answer)) for answer in _answers(least, most))


def times_tables(least: int, most: int, up_to: int, random: Random) -> Entries:
    """The tables from `least` to `most`. "1 ×" is used only where no other fact will do."""
    facts = defaultdict(list)
    for table in _between(least, most):
        for times in range(1, up_to + 1):
            facts[times * table].append((times, table))
    _check_count(len(facts))

    def clue(answer: int) -> str:
        fact = random.choice([fact for fact in facts[answer] if 1 not in fact] or facts[answer])
        return " × ".join(map(str, random.sample(fact, 2)))

    return _entries((answer, clue(answer)) for answer in sorted(facts))


def divisions(least: int, most: int, up_to: int, random: Random) -> Entries:
    """The answers from 1 to `up_to`, dividing by numbers from `least` to `most`."""
    divisors = _between(least, most)

    def clue(answer: int) -> str:
        divisor = random.choice(divisors)
        return f"{answer * divisor} ÷ {divisor}"

    return _entries((answer, clue(answer)) for answer in _answers(1, up_to))


def _entries(facts: Iterable[tuple[int, str]]) -> Entries:
    return tuple(PoolEntry(text=str(answer), clue=clue) for answer, clue in facts)


def _between(least: int, most: int, step: int = 1) -> range:
    if most < least:
        raise RefusalError(
            _(
                "%(least)s is more than %(most)s. Put the smaller number first.",
                least=least,
                most=most,
            )
        )
    return range(least, most + 1, step)


def _answers(least: int, most: int, step: int = 1) -> range:
    answers = _between(least, most, step)
    _check_count(len(answers))
    return answers


def _check_count(count: int) -> None:
    needed = Grid.of(Game.WORDS, min(WORD_SIZES), True).items_per_card
    if count < needed:
        raise RefusalError(
            ngettext(
                "That gives %(count)s entry, and the smallest card needs %(needed)s. "
                "Widen the range.",
                "That gives %(count)s entries, and the smallest card needs %(needed)s. "
                "Widen the range.",
                count,
                needed=needed,
            )
        )
    if count > MAX_ENTRIES:
        raise RefusalError(
            ngettext(
                "That gives %(count)s entry, and a list holds at most %(most)s. Narrow the range.",
                "That gives %(count)s entries, and a list holds at most %(most)s. "
                "Narrow the range.",
                count,
                most=MAX_ENTRIES,
            )
        )
