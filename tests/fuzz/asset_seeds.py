"""Small Aseprite files that have every kind of chunk, and sounds, as seeds for the fuzzer."""

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path


def chunk(kind: int, data: bytes) -> bytes:
    return struct.pack("<IH", len(data) + 6, kind) + data


def text(words: str) -> bytes:
    return struct.pack("<H", len(words)) + words.encode()


def layer(kind: int, depth: int, mode: int) -> bytes:
    return chunk(0x2004, struct.pack("<6HB3x", 1, kind, depth, 0, 0, mode, 200) + text("a") + bytes(4))


def cel(index: int, kind: int, data: bytes) -> bytes:
    return chunk(0x2005, struct.pack("<HhhBHh5x", index, 1, -1, 255, kind, 1) + data)


def aseprite(pixel_bytes: int) -> bytes:
    pixels = bytes(range(1, 8 * pixel_bytes + 1))
    tiles = zlib.compress(pixels)
    masks = struct.pack("<3H4I10x", 2, 1, 32, 0x1FFFFFFF, 1 << 31, 1 << 30, 1 << 29)
    first = [
        chunk(0x2008, struct.pack("<I8xIB7x", 1, 1, 2) + text("a/b")),
        chunk(0x0004, struct.pack("<H5B", 1, 1, 1, 9, 9, 9)),
        chunk(0x2019, struct.pack("<3I8xH4B", 9, 1, 1, 0, 1, 2, 3, 255)),
        chunk(0x2023, struct.pack("<3I3H14x", 0, 6, 2, 2, 2, 1) + text("t") + struct.pack("<I", len(tiles)) + tiles),
        chunk(0x2020, struct.pack("<5I", 4, 0, 1, 1, 1) + text("p") + struct.pack("<HIHHI", 17, 1, 0, 18, 0)),
        chunk(0x2018, struct.pack("<H8xHHBH10x", 1, 0, 1, 2, 3) + text("walk")),
        *(layer(*fields) for fields in ((0, 0, 0), (1, 0, 1), (0, 1, 12), (2, 1, 9))),
        cel(0, 0, struct.pack("<HH", 2, 4) + pixels),
        cel(2, 2, struct.pack("<HH", 4, 2) + zlib.compress(pixels)),
        cel(3, 3, masks + zlib.compress(struct.pack("<II", 1, 0xA0000001))),
        chunk(0x2022, struct.pack("<3I", 1, 3, 0) + text("s") + bytes(44)),
    ]
    body = b""
    for chunks in (first, [cel(3, 1, bytes(2))]):
        data = b"".join(chunks)
        body += struct.pack("<I3H2xI", len(data) + 16, 0xF1FA, len(chunks), 100, len(chunks)) + data
    return struct.pack("<I5HI110x", len(body) + 128, 0xA5E0, 2, 4, 4, pixel_bytes * 8, 3) + body


def asset_seeds(root: Path, outside: Path | None) -> Iterator[tuple[str, str, bytes]]:
    for pixel_bytes in (1, 2, 4):
        yield "aseprite", "", aseprite(pixel_bytes)
    for file in outside.rglob("*.aseprite") if outside else []:
        yield "aseprite", "", file.read_bytes()
    for file in root.glob("tests/editor/checks/sounds/*"):
        yield "asset", "sound", file.read_bytes()
    yield "asset", "sound", struct.pack("<4sI8sIHHIIHH4sI4x", b"RIFF", 40, b"WAVEfmt ", 16, 1, 1, 8000, 16000, 2, 16, b"data", 4)
    yield "asset", "font", struct.pack(">4sH6x4s3I54x", b"OTTO", 1, b"head", 0, 28, 54)
