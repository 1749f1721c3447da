from django.db import models


class SiteValue(models.Model):
    """A fact about the whole site that every worker must agree on."""

    name = models.CharField(max_length=40, primary_key=True)
    value = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name
