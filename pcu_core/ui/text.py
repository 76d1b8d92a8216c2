"""Names come from files, and Streamlit reads most labels as Markdown."""

import re

WORD_JOINER = "\u2060"


def plain(users: object) -> str:
    r"""Text that Markdown shows as it is. The joiner stops the emoji codes and bare links that escapes do not.

    >>> print(plain("![x](y) *z*"))
    \!\[x\]\(y\) \*z\*
    """
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(str(users).splitlines()))
    return re.sub(r"(\\:(?=\S)|\\@|www)", rf"\1{WORD_JOINER}", escaped, flags=re.IGNORECASE)
