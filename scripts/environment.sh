#!/usr/bin/env bash
# Creates a conda environment inside the checkout: environment.sh FOLDER FILE [STOP].
# FOLDER/.installed is a copy of the FILE that it was made from. With STOP, it may leave out the lines from the first that
# holds this, and the copy is then FOLDER/.begun. A later run adds the rest.
set -euo pipefail
cd "$(dirname "$0")/.."
prefix=$PWD/$1
file=$2
stop=${3:-}

if cmp -s "$file" "$prefix/.installed"; then
  [ -n "$stop" ] || touch "$prefix/.installed"
  exit 0
fi
if [ -n "$stop" ] && cmp -s "$file" "$prefix/.begun"; then exit 0; fi

fetch_micromamba() {
  local url=https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0/micromamba-linux-64
  mkdir -p .tools
  echo "No micromamba, mamba or conda on PATH: fetching $url" >&2
  curl -fsSL --retry 3 -o .tools/micromamba.part "$url"
  echo "$(curl -fsSL --retry 3 "$url.sha256" | cut -c1-64)  .tools/micromamba.part" | sha256sum --check --quiet
  chmod +x .tools/micromamba.part
  mv .tools/micromamba.part .tools/micromamba
}

PATH=$PATH:$PWD/.tools
tool=$(command -v micromamba || command -v mamba || command -v conda || true)
if [ -z "$tool" ]; then
  fetch_micromamba
  tool=$PWD/.tools/micromamba
fi

wanted=$file
mark=.installed
if [ -n "$stop" ]; then
  scratch=$(mktemp -d)
  trap 'rm -r "$scratch"' EXIT
  wanted=$scratch/environment.yml
  mark=.begun
  sed "/$stop/,\$d" "$file" >"$wanted"
fi

export CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true
cmp -s "$file" "$prefix/.begun" || rm -rf "$prefix"
case $(basename "$tool"),$([ -d "$prefix" ] && echo begun) in
  micromamba,) "$tool" create --yes --prefix "$prefix" --file "$wanted" ;;
  micromamba,begun) "$tool" install --yes --prefix "$prefix" --file "$wanted" ;;
  *,) "$tool" env create --prefix "$prefix" --file "$wanted" ;;
  *) "$tool" env update --prefix "$prefix" --file "$wanted" ;;
esac
cp "$file" "$prefix/$mark"
