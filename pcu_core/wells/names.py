"""When two spellings mean one well, and which wells share a parent borehole."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache

_COUNTRY = re.compile(r"^(no|uk|gb|dk|nl)[\s_-]*(?=\d+[/_ -]\d)")
_COPY = re.compile(r"\s*\([^()]*\)$")
# Quadrant/block-well, as in the North Sea. Whatever follows is a sidetrack or the field's name.
_OFFSHORE = re.compile(r"\d{1,4}[/_]\d{1,2}[a-z]?[-_ ]+([a-z]{1,2}[-_ ]*)?\d+")
_LETTERED_BLOCK = re.compile(r"^\d{1,4}[/_ -]\d{1,2}[a-z](?=[-_ ]+([a-z]{1,2}-?)?\d)(?! ?(st|bp|t)\d)")
_API_NUMBER = re.compile(r"(\d{2}-?\d{3}-?\d{5})(-?\d{2}){0,2}")
_SIDETRACK = re.compile(
    r"((?<=[\d\s_-])(st|bp|sidetrack|pilot)[\s_-]*\d{0,2}"  # ST1, BP01
    r"|(?<=\d)[\s_-]*([a-z]{0,2}\s?t\d|[a-z]{1,2})|'+)$"  # A, SR, T2, BT2, a prime
)
_PLACEHOLDERS = {"", "UNKNOWN", "WELL", "WELLNAME", "NONE", "NA", "NULL", "NAN"}


def bare(name: str) -> str:
    """A heading or mnemonic without case or punctuation."""
    return re.sub(r"[\W_]", "", name.upper())


def _folded(name: str) -> str:
    folded = re.sub("[′‘’]", "'", unicodedata.normalize("NFKC", name).casefold().strip())
    return _COUNTRY.sub("", re.sub(r"(?<!\w)'([^']+)'", r"\1", folded))


@lru_cache(maxsize=16384)
def well_key(name: str) -> str:
    """What is left of a name without its case, punctuation, padding zeros and country prefix.

    A prime counts, and so does the difference between the letter of a block (30/6a-1) and of a platform (30/6-A-1).

    >>> well_key("NO_15/9-19_SR") == well_key("15/9-19 SR") != well_key("15/9-19")
    True
    """
    folded = _folded(name)
    if folded.isdigit():  # an identifier, in which zeros count
        return folded
    spaced = _LETTERED_BLOCK.sub(r"\g<0>block", re.sub(r"(?<=\s)no\.?\s*(?=\d)", "", folded))
    words = re.findall(r"\d+|[^\W\d_]+|(?<=\d)'+|(?<=\w)'+$", spaced)
    key = "".join(f"-{word.lstrip('0') or 0}" if word.isdigit() else word for word in words)
    return key.removeprefix("-") or folded


def parent_key(name: str) -> str:
    """A key that a well shares with its sidetracks, so that they can be held out together.

    >>> parent_key("15/9-F-1 A") == parent_key("15_9-F-1C") == parent_key("15/9-F-1") != parent_key("15/9-F-11")
    True
    >>> parent_key("WELL-A") == parent_key("WELL-B")
    False
    """
    folded = _folded(name)
    folded = _COPY.sub("", folded) or folded
    if offshore := _OFFSHORE.match(folded):
        return well_key(offshore[0])
    if api := _API_NUMBER.fullmatch(folded):
        return api[1].replace("-", "")
    for _ in range(2):  # "7 A ST1" has two suffixes
        folded = _SIDETRACK.sub("", folded).rstrip(" _-") or folded
    return well_key(folded)


def is_placeholder(name: str) -> bool:
    """Whether a header only pretends to name the well."""
    return bare(name) in _PLACEHOLDERS


def unused_name(name: str, taken: Container[str], pattern: str = "{}_{}") -> str:
    """The name, or its first numbered copy, whose upper case is not taken.

    >>> unused_name("gr", {"GR", "GR_2"})
    'gr_3'
    """
    candidate, number = name, 1
    while candidate.upper() in taken:
        number += 1
        candidate = pattern.format(name, number)
    return candidate
