from datetime import UTC, datetime, timedelta

SUNDAY_NOON = datetime(2027, 1, 3, 12, tzinfo=UTC)


class Clock:
    """Stands in for the time, and moves a second each time that it is read."""

    now = SUNDAY_NOON

    def __call__(self):
        self.now += timedelta(seconds=1)
        return self.now
