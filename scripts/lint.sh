#!/usr/bin/env bash
# Checks the format and the style of every source file.
#   lint.sh            everything
#   lint.sh --recent   everything, but clang-tidy only on the C++ that the last day's commits touch, 60 files at most
#   lint.sh FILE...    everything, but clang-tidy only on these files
#   lint.sh --fix      rewrite the files' format instead
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PWD/.env/bin:$PATH

most=60  # files, which take clang-tidy about four minutes on two cores

files() { git ls-files --cached --others --exclude-standard -- "$@"; }

web_files() { files '*.js' '*.css' 'apps/*.json'; }

if [ "${1:-}" = --fix ]; then
  files '*.cpp' '*.h' | xargs -r clang-format -i
  web_files | xargs -r biome format --write
  exec ruff format --quiet .
fi

files '*.cpp' '*.h' | xargs -r clang-format --dry-run --Werror
web_files | xargs -r biome ci --error-on-warnings --colors=off
ruff check --quiet .
ruff format --quiet --check .
files '*.py' ':!tests' | xargs -r mypy --strict --ignore-missing-imports --explicit-package-bases

if [ "${1:-}" = --recent ]; then
  # The latest first. A changed header is checked through the source file of the same name.
  since=@$(($(git log -1 --format=%ct) - 86400))
  changed=$({ git diff --name-only HEAD; git log --format= --name-only --since="$since"; } |
    sed 's/\.h$/.cpp/' | awk '!seen[$0]++' | grep -Fxf <(files '*.cpp') || true)
  sources=$(head -n "$most" <<<"$changed")
  echo "clang-tidy: $(wc -w <<<"$sources") of the $(wc -w <<<"$changed") changed files; make lint checks all"
elif [ $# -gt 0 ]; then
  sources=$*
else
  sources=$(files '*.cpp')
fi

# clang-tidy needs a command for each file, and cannot read GCC's precompiled headers.
cmake --preset lint --log-level=ERROR >/dev/null
echo "$sources" | xargs -r -n 1 -P "${JOBS:-$(nproc)}" clang-tidy --quiet -p build/lint
