"""Where wells meet methods."""
