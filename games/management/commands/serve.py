from typing import Any

import uvicorn
from django.core.management import CommandParser

from games.management.base import SiteCommand
from games.services.first_admin import first_admin_path


class Command(SiteCommand):
    help = "Start the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="server processes")

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        self.check()
        address = f"http://{host}:{port}"
        self.stdout.write(f"Bingosite is at {address}/")
        if path := first_admin_path():
            self.stdout.write(f"Create the first admin with this one-time link: {address}{path}")
        self.stdout.flush()
        uvicorn.run(
            "bingosite.asgi:application",
            host=host,
            port=port,
            workers=workers,
            log_level="warning",
            lifespan="off",
        )
