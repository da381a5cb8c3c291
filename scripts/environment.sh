#!/usr/bin/env bash
# Creates a conda environment inside the checkout: environment.sh FOLDER FILE.
# FOLDER/.installed is a copy of the FILE that it was made from.
set -euo pipefail
cd "$(dirname "$0")/.."
prefix=$PWD/$1
file=$2

if cmp -s "$file" "$prefix/.installed"; then
  touch "$prefix/.installed"
  exit 0
fi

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

rm -rf "$prefix"
case $(basename "$tool") in
  micromamba) "$tool" create --yes --prefix "$prefix" --file "$file" ;;
  *) CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$tool" env create --prefix "$prefix" --file "$file" ;;
esac
cp "$file" "$prefix/.installed"
