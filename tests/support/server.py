"""A real site for a test: its own data folder and database, and `serve` in its own process."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import uuid
from pathlib import Path
from urllib.parse import urlsplit

MANAGE = Path(__file__).resolve().parents[2] / "manage.py"
POSTGRES_URL = os.environ.get("DATABASE_URL", "")
POSTGRES_URL = POSTGRES_URL if POSTGRES_URL.startswith("postgres") else ""


def free_port():
    """It is left in TIME_WAIT, so that no other test is given it while its server starts."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with socket.create_connection(listener.getsockname()):
            listener.accept()[0].close()
        return listener.getsockname()[1]


def wait_until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def command_after(code):
    """A `Site.command` that runs some code first."""
    start = f"import sys; sys.path.insert(0, {str(MANAGE.parent)!r})"
    return [sys.executable, "-c", f"{start}\n{code}\nimport manage; manage.main()"]


def _on_postgres(statement):
    import psycopg

    with psycopg.connect(POSTGRES_URL, autocommit=True) as connection:
        connection.execute(statement)


class Site:
    """A data folder and a database: empty, or a copy of another site's, with its settings."""

    def __init__(
        self, folder, copy_of=None, command=(sys.executable, MANAGE), settings="bingosite.settings"
    ):
        self.command = command
        self.settings = copy_of.settings if copy_of else settings
        self.folder = Path(folder)
        self.database = f"site_{uuid.uuid4().hex}"
        self.servers = []
        self.env = {
            **os.environ,
            "BINGOSITE_DATA_DIR": str(folder),
            "DJANGO_SETTINGS_MODULE": self.settings,
            "PYTHONUTF8": "1",
        }
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.env.pop("DATABASE_URL", None)
        if copy_of:
            shutil.copytree(copy_of.folder, folder)
        if POSTGRES_URL:
            template = copy_of.database if copy_of else "template1"
            _on_postgres(f"CREATE DATABASE {self.database} TEMPLATE {template}")
            url = urlsplit(POSTGRES_URL)._replace(path=f"/{self.database}")
            self.env["DATABASE_URL"] = url.geturl()

    def run(self, *arguments, check=True, **env):
        """Run a `bingosite` command."""
        result = subprocess.run(
            [*self.command, *map(str, arguments)],
            env={**self.env, **env},
            capture_output=True,
            encoding="utf-8",
            timeout=180,
        )
        assert not check or result.returncode == 0, result.stderr
        return result

    def refusal(self, *arguments, **env):
        """Run a command that must fail with no traceback, and return what it says."""
        result = self.run(*arguments, check=False, **env)
        assert result.returncode
        assert "Traceback" not in result.stderr
        return result.stderr

    def python(self, code):
        """Run code against this site's database, and return what it prints."""
        return self.run("shell", "--no-imports", "-c", code).stdout.strip()

    def serve(self, *arguments, **env):
        server = Server(self, arguments, env)
        self.servers.append(server)
        return server.start()

    def close(self):
        for server in self.servers:
            server.stop()
            print(server.output())
            server.log.close()
        if POSTGRES_URL:
            _on_postgres(f"DROP DATABASE {self.database} WITH (FORCE)")


class Server:
    def __init__(self, site, arguments, env):
        self.site = site
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*site.command, "serve", "--port", str(self.port), *arguments]
        self.env = {**site.env, **env}
        self.log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (Site.close closes it)

    def start(self):
        """Start, or start again on the same port."""
        self.process = subprocess.Popen(
            self.command, env=self.env, stdout=self.log, stderr=subprocess.STDOUT
        )
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                urllib.request.urlopen(f"{self.url}/healthz", timeout=30).close()
            except OSError:
                time.sleep(0.05)
            else:
                return self
        raise AssertionError(f"The server did not start:\n{self.output()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def output(self):
        self.log.seek(0)
        return self.log.read().decode()
