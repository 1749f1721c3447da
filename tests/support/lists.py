from games.rules.wordlists import Pool, PoolEntry


def words(count, prefix="word"):
    return [f"{prefix} {number}" for number in range(1, count + 1)]


def plain_pool(texts, **options):
    """A list with no categories, from its texts or from how many it should have."""
    texts = words(texts) if isinstance(texts, int) else texts
    return Pool(tuple(map(PoolEntry, texts)), **{"name": "Test list", **options})


def pool_of(*categories):
    """A list from (quota, number of entries) pairs. An entry starts with its category's name."""
    entries = [
        PoolEntry(text, category=quota.name)
        for quota, size in categories
        for text in words(size, quota.name)
    ]
    return Pool(tuple(entries), tuple(quota for quota, _ in categories), name="Test list")


def outline_of(reading):
    """Each entry of a reading as "category/text=clue", without the parts that it lacks."""
    return [
        (entry.category and f"{entry.category}/") + entry.text + (entry.clue and f"={entry.clue}")
        for entry in reading.pool.entries
    ]
