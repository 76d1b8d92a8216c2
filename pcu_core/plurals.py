"""Counts in sentences."""


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "well"), counted(2000, "sample")
    ('1 well', '2,000 samples')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"
