"""Zips, and the workbooks that are zips, opened within the limits."""

import io
import zipfile
import zlib

from pcu_core.errors import InputError
from pcu_core.limits import MAX_FILE_BYTES, MAX_ZIP_MEMBERS, check_limit

# What the zipfile module raises on damage, encryption and methods that it lacks.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError, OverflowError)


def open_zip(data: bytes, limit: int) -> zipfile.ZipFile:
    """A zip whose members, by their stated sizes, unpack to no more than the limit."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except ZIP_ERRORS:
        raise InputError("it is damaged or protected by a password. Save or copy it again.") from None
    check_limit(len(archive.infolist()), MAX_ZIP_MEMBERS, "members")
    check_limit(unpacked_size(archive), limit, "bytes when unpacked")
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.infolist()):
        raise InputError("it uses an unusual compression method. Unpack it, or zip it again with Deflate.")
    return archive


def unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    check_limit(member.file_size, MAX_FILE_BYTES, "bytes")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)  # a size keeps a member that understates itself from swelling
    except ZIP_ERRORS:
        raise InputError("it is damaged or protected by a password. Unpack the zip, or make it again.") from None
