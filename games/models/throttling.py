from django.db import models


class ThrottleCount(models.Model):
    """How much of one allowance one client has spent. It is a table so that workers share it."""

    key = models.CharField(max_length=200, primary_key=True)
    spent = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
