#!/usr/bin/env bash
# Unpacks Debian 13's arm64 libraries into a folder, from the mirror that this machine's apt uses: libraries.sh FOLDER.
# It installs nothing, and needs no root.
set -euo pipefail
rm -rf "$1"
mkdir -p "$1"/apt/{lists/partial,archives/partial,parts}
root=$(realpath "$1")
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -v security | sed -n 1p)
echo "deb [arch=arm64 signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$root/apt/sources.list"
touch "$root/apt/status"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Debug::NoLocking=1
  -o Dir::State="$root/apt" -o Dir::State::status="$root/apt/status" -o Dir::Cache="$root/apt"
  -o Dir::Etc::SourceList="$root/apt/sources.list" -o Dir::Etc::SourceParts="$root/apt/parts")
"${apt[@]}" update
"${apt[@]}" install --yes --download-only --no-install-recommends libc6-dev libdnnl-dev libhwy-dev libicu-dev \
  libpugixml-dev libexpat1-dev libzip-dev zipcmp zipmerge ziptool libfmt-dev libcurl4-openssl-dev libssl-dev libgmock-dev
for package in "$root"/apt/archives/*.deb; do dpkg-deb --extract "$package" "$root"; done
rm -r "$root/apt"
ln -s usr/lib "$root/lib"

# The libraries that are only headers suit any processor.
cp -r .env/include/{boost,CLI,httplib.h,indicators,nlohmann,toml++,xxhash.h} "$root/usr/include"
for package in $(cd .env && echo {lib,share}/cmake/{CLI11,indicators,nlohmann_json,tomlplusplus}); do
  [ ! -d ".env/$package" ] || (cd .env && cp -r --parents "$package" "$root/usr")
done
touch "$root/.installed"
