"""Checks that the Python names which each release promised are there, and called as before.

    .venv/bin/python .ci/check_names.py

It reads the releases from this repository's history.
"""

import ast
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import griffe

# The last is not enough: to griffe, a name that had moved by then is only an import.
_RELEASES = {"1.0.0": "83e66e9", "1.1.0": "4fb3df5"}
_PACKAGES = ("bingosite", "games")
# The other modules of games.importing are the reader's inner stages.
_PROMISED_BY_READER = {"choices", "exporting", "reader", "reading"}
_CHECKOUT = Path(__file__).resolve().parent.parent


def _unpack(release: str, folder: Path) -> None:
    archive = folder / "release.zip"
    git = ["git", "archive", "--output", archive, _RELEASES[release], *_PACKAGES]
    if subprocess.run(git, cwd=_CHECKOUT).returncode:
        sys.exit(f"Release {release} is not in this clone. Try: git fetch --unshallow")
    shutil.unpack_archive(archive, folder)


class _UnpackedNames(griffe.Extension):
    """griffe does not see the names in `A, B = 1, 2`."""

    def on_module_members(self, *, node: ast.Module, mod: griffe.Module, **_: object) -> None:
        for statement in node.body:
            match statement:
                case ast.Assign([ast.Tuple(names)]):
                    for name in map(ast.unparse, names):
                        mod.set_member(name, griffe.Attribute(name))


def _load(folder: Path) -> griffe.ModulesCollection:
    extensions = griffe.load_extensions(_UnpackedNames)
    loader = griffe.GriffeLoader(
        search_paths=[folder], extensions=extensions, allow_inspection=False
    )
    for package in _PACKAGES:
        loader.load(package, try_relative_path=False)
    return loader.modules_collection


def _breaks(old: griffe.ModulesCollection, new: griffe.ModulesCollection) -> Iterator[str]:
    for name, stage in old["games.importing"].modules.items():
        stage.public = name in _PROMISED_BY_READER
    for package in _PACKAGES:
        for found in griffe.find_breaking_changes(old[package], new[package]):
            if found.kind is griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE:
                continue
            values = (found.old_value, found.new_value)
            parameter = next((v.name for v in values if isinstance(v, griffe.Parameter)), "")
            yield f"{found.obj.path}{parameter and f'({parameter})'}: {found.kind.value}"


def _dangling(module: griffe.Module) -> Iterator[str]:
    """griffe passes an old name that is imported from a place where it no longer is."""
    for member in module.members.values():
        if not member.is_alias:
            yield from _dangling(member) if member.is_module else ()
        elif member.target_path.startswith(tuple(f"{package}." for package in _PACKAGES)):
            try:
                member.resolve_target()
            except griffe.AliasResolutionError:
                yield f"{member.path}: Imported from nowhere"


def main() -> None:
    new = _load(_CHECKOUT)
    breaks = {name for package in _PACKAGES for name in _dangling(new[package])}
    for release in _RELEASES:
        with tempfile.TemporaryDirectory() as folder:
            _unpack(release, Path(folder))
            breaks.update(_breaks(_load(Path(folder)), new))
    if breaks:
        sys.exit("\n".join([*sorted(breaks), "These would break a program written for a release."]))
    print("Every name that a release promised is there, and is called as before.")


if __name__ == "__main__":
    main()
