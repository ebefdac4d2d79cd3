"""What the script does around its scoring: its command line, its configurations and its files."""
