"""Checks that each requirements file pins just what pyproject.toml asks for.

It reads the installed packages and asks no index, so a new release cannot make it fail.
"""

import sys
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version


def _applying(lines: Iterable[str], extras: Iterable[str] = ()) -> list[Requirement]:
    """The requirements that hold on this platform, with these extras."""
    return [
        wanted
        for wanted in map(Requirement, lines)
        if not wanted.marker or any(wanted.marker.evaluate({"extra": e}) for e in ("", *extras))
    ]


def _pins(path: str) -> dict[str, str]:
    lines = [line for line in Path(path).read_text().splitlines() if not line.startswith("#")]
    return {canonicalize_name(p.name): next(iter(p.specifier)).version for p in _applying(lines)}


def _faults(path: str, asked_for: list[str]) -> Iterator[str]:
    pins = _pins(path)
    waiting, seen = _applying(asked_for), set()
    while waiting:
        wanted = waiting.pop()
        name = canonicalize_name(wanted.name)
        if wanted in seen:
            continue
        seen.add(wanted)
        if name not in pins or not wanted.specifier.contains(pins[name], prereleases=True):
            yield f"{path} has no pin that meets {wanted}"
        elif Version(metadata.version(name)) != Version(pins[name]):
            yield f"{path} pins {name} {pins[name]}, but {metadata.version(name)} is installed"
        else:
            waiting += _applying(metadata.requires(name) or [], wanted.extras)
    for name in sorted(pins.keys() - {canonicalize_name(wanted.name) for wanted in seen}):
        yield f"{path} pins {name}, which nothing needs"


def main() -> None:
    config = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
    site, groups = config["project"]["dependencies"], config["dependency-groups"]
    postgres = config["project"]["optional-dependencies"]["postgres"]
    faults = [
        *_faults("requirements.txt", site + groups["test"]),
        *_faults(".ci/requirements.txt", site + postgres + groups["checks"]),
    ]
    if faults:
        sys.exit("\n".join([*faults, "Run scripts/pin."]))
    print("The pinned requirements agree with pyproject.toml.")


if __name__ == "__main__":
    main()
