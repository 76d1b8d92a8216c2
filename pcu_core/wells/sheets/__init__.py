"""Tables as people type them, in CSV files and workbooks: logs, tops and intervals."""
