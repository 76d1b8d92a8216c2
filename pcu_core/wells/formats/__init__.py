"""The log formats, each apart, and what turns the columns of any of them into a well."""
