"""Marks the errors that a drop-in raises where its original would throw input away."""


def loses_rows(error: Exception) -> Exception:
    """Return the error, marked so that ``patch()`` warns when it lets the original go on."""
    vars(error)["loses_rows"] = True
    return error


def is_about_lost_rows(error: Exception) -> bool:
    return "loses_rows" in vars(error)
