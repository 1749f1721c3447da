"""Brings a new or older database up to date, so that every command works on an empty folder."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.services.starter_lists import load_starter_lists_once


def prepare_site() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
    load_starter_lists_once()
