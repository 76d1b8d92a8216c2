"""The `pcu` command."""
