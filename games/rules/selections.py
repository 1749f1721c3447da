"""Which items go on which card: all used equally often, and no two cards holding the same ones.

Cards are taken in laps, each as long as there are possible selections. No selection repeats
within a lap, so a list that has run out of selections starts on them again, evenly.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from games.rules.cards import Item
from games.rules.quotas import Recipe

Selection = frozenset[Item]


def select_items(
    recipe: Recipe, count: int, rng: Random, earlier: Sequence[Selection] = ()
) -> list[Selection]:
    """Selections for `count` cards that follow `earlier` ones."""
    lap_length = recipe.selection_count
    uses = Counter(item for selection in earlier for item in selection)
    selections = list(earlier)
    while (wanted := len(earlier) + count - len(selections)) > 0:
        done = len(selections) % lap_length
        lap = _Lap(recipe, rng, uses, taken=set(selections[len(selections) - done :]))
        selections += lap.fill(min(wanted, lap_length - done))
    return selections[len(earlier) :]


def shuffled(items: Sequence[Item], rng: Random) -> list[Item]:
    # Twice as fast as Random.shuffle, which is most of the time that dealing takes.
    draw = rng.random
    return sorted(items, key=lambda _: draw())


class _Bag:
    """Hands out a group's least-used items first, in random order."""

    def __init__(self, items: Sequence[Item], uses: Counter[Item], rng: Random) -> None:
        self._items = items
        self._rng = rng
        fewest = min(uses[item] for item in items)
        self._waiting = shuffled([item for item in items if uses[item] == fewest], rng)

    def take(self, count: int) -> list[Item]:
        split = max(0, len(self._waiting) - count)
        taken = self._waiting[split:]
        del self._waiting[split:]
        if len(taken) < count:
            on_card = set(taken)
            others = [item for item in self._items if item not in on_card]
            topped_up = set(refill := self._rng.sample(others, count - len(taken)))
            waiting = [item for item in self._items if item not in topped_up]
            self._waiting = shuffled(waiting, self._rng)
            taken += refill
        return taken


class _Lap:
    def __init__(
        self, recipe: Recipe, rng: Random, uses: Counter[Item], taken: set[Selection]
    ) -> None:
        self._recipe = recipe
        self._rng = rng
        self._uses = uses
        self._taken = taken
        self._new: list[Selection] = []

    def fill(self, count: int) -> list[Selection]:
        recipe, rng = self._recipe, self._rng
        bags = [_Bag(group.items, self._uses, rng) for group in recipe.groups]
        for _ in range(count):
            shares = zip(bags, recipe.draw_shares(rng), strict=True)
            selection = frozenset([item for bag, share in shares for item in bag.take(share)])
            while selection in self._taken:
                selection = frozenset(recipe.draw_any_selection(rng))
            self._taken.add(selection)
            self._new.append(selection)
            self._uses.update(selection)
        for group in recipe.groups:
            self._even_out(group.items)
        return self._new

    def _even_out(self, items: Sequence[Item]) -> None:
        """Undo the unevenness that redrawing a repeated selection left.

        If one item is on two more cards than another, more cards hold only the first than only
        the second, so swapping them on one of those cards gives a selection that is not taken.
        Only earlier cards, which cannot change, can stand in the way. Then even use comes first.
        """
        while True:
            common = max(items, key=self._uses.__getitem__)
            rare = min(items, key=self._uses.__getitem__)
            if self._uses[common] - self._uses[rare] <= 1:
                return
            if not (self._swap(common, rare) or self._swap_by_detour(common, items)):
                self._swap(common, rare, allow_repeat=True)

    def _swap_by_detour(self, common: Item, items: Sequence[Item]) -> bool:
        """Pass one use from `common` to any item with two fewer, by a chain of swaps."""
        before = self._uses.copy()
        target = self._uses[common] - 2
        visited = {common}

        def pass_on(giver: Item) -> bool:
            for taker in sorted(items, key=before.__getitem__):
                if taker not in visited and self._swap(giver, taker):
                    visited.add(taker)
                    if before[taker] <= target or pass_on(taker):
                        return True
                    self._swap(taker, giver)
            return False

        return pass_on(common)

    def _swap(self, out: Item, into: Item, *, allow_repeat: bool = False) -> bool:
        start = self._rng.randrange(len(self._new))
        for index in range(start - len(self._new), start):
            old = self._new[index]
            if out not in old or into in old:
                continue
            swapped = old ^ {out, into}
            if allow_repeat or swapped not in self._taken:
                self._taken.discard(old)
                self._taken.add(swapped)
                self._new[index] = swapped
                self._uses[out] -= 1
                self._uses[into] += 1
                return True
        return False
