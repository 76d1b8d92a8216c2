"""Log plots for print."""
