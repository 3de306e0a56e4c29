"""Shows ids as Unit:TempSync.12, and names as their text. In gdb: source IdableGdb.py

It only reads memory, so it also serves a core file, and a Core library that has no debug information.
"""

import re
import struct
from typing import Optional

import gdb

GROUPS = {0: "Base", 251: "TempSync", 252: "TempLocal", 253: "PermSync", 254: "PermLocal", 255: "Program"}
INDEX_BITS = 24


def read(address: int, layout: str, index: int = 0) -> tuple[int, ...]:
    size = struct.calcsize(layout)
    return struct.unpack(layout, gdb.selected_inferior().read_memory(address + index * size, size))


def address_of(symbol: str) -> int:
    return int(gdb.parse_and_eval(f"(unsigned long long) &'{symbol}'"))


def interned(table: str, number: int) -> Optional[str]:
    """Reads an FInternTable, whose segment N holds the numbers from 2^N."""
    if number == 0:
        return ""
    word = "Q" if gdb.lookup_type("void").pointer().sizeof == 8 else "I"
    segment = number.bit_length() - 1
    try:
        (texts,) = read(address_of(table), word, segment)
        start, size = read(texts, word * 2, number - (1 << segment)) if texts else (0, 0)
        return bytes(read(start, f"{size}B")).decode(errors="replace") if start else None
    except gdb.error:
        return None


def type_name(key: int) -> str:
    return interned("IdableTypeTexts", key) or f"#{key}"


def cpp_type_name(spelling: str) -> str:
    """The name that the program has interned for the type, which honours TIdName, or else the default one."""
    try:
        close = " >" if spelling.endswith(">") else ">"
        _, key = read(address_of(f"Idable::Detail::CppTypeOf<{spelling}{close}()::Type"), "II")
        if key:
            return type_name(key)
    except gdb.error:
        pass
    words = re.findall(r"[^<>, *&]+", spelling.replace("(anonymous namespace)", ""))
    return "_".join(re.sub(r"^[AEFISTU](?=[A-Z])", "", word.rpartition(":")[2]) for word in words)


def id_text(name: str, raw: int) -> str:
    group, index = divmod(raw, 1 << INDEX_BITS)
    return f"{name}:{GROUPS.get(group, group)}.{index}" if raw else "null"


def name_text(number: int) -> str:
    text = interned("IdableNameTexts", number)
    return f"#{number}" if text is None else f'"{text}"'


class Printer:
    def __init__(self, text: str) -> None:
        self.text = text

    def to_string(self) -> str:
        return self.text


def find_printer(value: gdb.Value) -> Optional[Printer]:
    tag = value.type.strip_typedefs().tag or ""
    if typed := re.fullmatch(r"Idable::TId<(.*?) ?>", tag):
        return Printer(id_text(cpp_type_name(typed[1]), int(value["Bits"])))
    if tag == "Idable::FAnyId":
        return Printer(id_text(type_name(int(value["TypeName"]["Number"])), int(value["Id"]["Bits"])))
    if tag == "Idable::FIdTypeName":
        return Printer(type_name(int(value["Number"])) if value["Number"] else "null")
    if tag == "Idable::FNameId":
        return Printer(name_text(int(value["Number"])))
    return None


gdb.pretty_printers.append(find_printer)
