"""The release of sacreBLEU whose numbers, and so whose signatures, we give."""

__version__ = version = "2.6.0"
