class UserError(Exception):
    """A mistake in the command line or in a file. Its message is all that the user sees."""
