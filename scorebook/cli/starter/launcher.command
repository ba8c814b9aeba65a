#!/bin/sh
# Double-click this to have every results file in the input folder scored whenever it is saved.
# In a folder made by `scorebook init`, this is the Python that scorebook is installed in.
python=''

fail() {
  printf '\n%s\nPress Enter to close.\n' "$1"
  read -r _
  exit 1
}

case $0 in */*) cd "${0%/*}/" ;; esac || fail "This folder can't be opened."
if [ -f pyproject.toml ] && [ -f scorebook/__main__.py ]; then
  # The code runs from this folder, so only a change in what it needs calls for another install.
  python=.venv/bin/python
  if ! cmp -s pyproject.toml .venv/installed.toml || ! "$python" -c "" 2>/dev/null; then
    found=
    for name in python3 python3.14 python3.13 python3.12 python3.11; do
      if "$name" -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null; then found=$name && break; fi
    done
    [ -n "$found" ] || fail "scorebook needs Python 3.11 or later. Get it from https://www.python.org/downloads/ and try again."
    echo "Setting up. This takes a few minutes, and needs the internet."
    { "$python" -m pip --version >/dev/null 2>&1 || "$found" -m venv --clear .venv; } &&
      "$python" -m pip install -q -e . &&
      cp pyproject.toml .venv/installed.toml ||
      fail "Setting up failed. If the connection is fine, a library may not be ready for this Python: try Python 3.13."
  fi
elif [ -z "$python" ] || [ ! -d input ]; then
  fail "This file only works in its own folder, beside the input folder. Move it back there. To start it from somewhere else, make an alias of it."
fi
[ -x "$python" ] || fail "scorebook isn't where it was. Delete this file, and run scorebook init here again."
[ -d input ] || "$python" -m scorebook init
trap : INT
"$python" -m scorebook watch || fail "scorebook stopped. The reason is above."
