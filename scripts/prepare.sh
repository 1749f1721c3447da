# Sourced by run and test once they have set $root: finds a Python and brings .venv up to date.
for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python ""; do
  if [ -z "$python" ]; then
    echo "Bingosite needs Python 3.11 or later, and none was found on PATH." >&2
    exit 1
  fi
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    break
  fi
done
"$python" "$root/scripts/ensure_venv.py"
