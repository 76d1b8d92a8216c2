"""The largest input that is accepted. Anything past a limit is refused before it is loaded."""

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 1000 * MEGABYTE
MAX_UNPACKED_BYTES = 4000 * MEGABYTE
MAX_ROWS = 10_000_000
MAX_CURVES = 2000
MAX_IMAGE_PIXELS = 150_000_000
