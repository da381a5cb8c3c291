"""Keeps a wheel's libraries from binding to another package's, in one Python process.

auditwheel gives each library a name of its own, but three things get past that:

- GCC marks the statics of inline functions as *unique*, and the loader keeps one of each for the whole
  process. Our libtorch would share PyTorch's dispatcher and registries.
- PyTorch and Ray load their OpenMP and C++ runtimes globally, where they take precedence over ours. Some of
  our libraries would then use one OpenMP pool and some another, and the thread limits would not hold.
- auditwheel leaves libstdc++ to the system, but libtorch needs a newer one than most systems have.

So unique symbols become weak, the runtimes' symbol versions get new names, and so does libstdc++. Each new
name is as long as the old, which lets the file be changed in place.
"""

import mmap
import struct
from pathlib import Path

from elftools.elf.elffile import ELFFile
from elftools.elf.hash import ELFHashTable

SYSTEM_RUNTIME, OWN_RUNTIME = "libstdc++.so.6", "libargcxx.so.6"
_VERSIONS = {b"GLIBCXX_": b"ARGMCXX_", b"CXXABI_": b"ARGABI_", b"GOMP_": b"GARG_", b"OMP_": b"ARG_"}
_WHOLE_NAMES = {b"VERSION": b"ARGMOMP", SYSTEM_RUNTIME.encode(): OWN_RUNTIME.encode()}
_UNIQUE, _WEAK = 10, 2
_SYMBOL_SIZE, _SYMBOL_INFO = 24, 4


def _weaken_unique_symbols(elf: ELFFile, image: mmap.mmap) -> None:
    table = elf.get_section_by_name(".dynsym")
    for place in range(
        table["sh_offset"] + _SYMBOL_INFO, table["sh_offset"] + table["sh_size"], _SYMBOL_SIZE
    ):
        if image[place] >> 4 == _UNIQUE:
            image[place] = _WEAK << 4 | image[place] & 0xF


def _versions(elf: ELFFile, image: mmap.mmap) -> list[tuple[int, int]]:
    """For each version that the file defines or needs: its name's index, and where its hash lies."""
    found = []
    if defined := elf.get_section_by_name(".gnu.version_d"):
        place = defined["sh_offset"]
        for _ in range(defined["sh_info"]):
            to_name, to_next = struct.unpack_from("<II", image, place + 12)
            found.append((struct.unpack_from("<I", image, place + to_name)[0], place + 8))
            place += to_next
    if needed := elf.get_section_by_name(".gnu.version_r"):
        place = needed["sh_offset"]
        for _ in range(needed["sh_info"]):
            count, _file, to_first, to_next = struct.unpack_from("<HIII", image, place + 2)
            entry = place + to_first
            for _ in range(count):
                name, step = struct.unpack_from("<II", image, entry + 8)
                found.append((name, entry))
                entry += step
            place += to_next
    return found


def _new_name(name: bytes) -> bytes:
    for old, new in _VERSIONS.items():
        if name.startswith(old):
            return new + name.removeprefix(old)
    return _WHOLE_NAMES.get(name, name)


def _rename(elf: ELFFile, image: mmap.mmap) -> None:
    table = elf.get_section_by_name(".dynstr")
    start, end = table["sh_offset"], table["sh_offset"] + table["sh_size"]
    # The linker lets OMP_1.0 share the end of GOMP_1.0, so the old names are read first, and the new ones
    # overlap in the same way.
    old = image[start:end]
    for index, hash_place in _versions(elf, image):
        name = _new_name(old[index : old.index(b"\0", index)])
        image[start + index : start + index + len(name)] = name
        struct.pack_into("<I", image, hash_place, ELFHashTable.elf_hash(name))
    image[start:end] = image[start:end].replace(SYSTEM_RUNTIME.encode(), OWN_RUNTIME.encode())


def isolate(path: Path) -> None:
    with path.open("r+b") as file, mmap.mmap(file.fileno(), 0) as image:
        elf = ELFFile(file)
        _weaken_unique_symbols(elf, image)
        _rename(elf, image)
