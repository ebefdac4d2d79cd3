class UserError(Exception):
    """A mistake in the command line or in a file. Its message is all that the user sees."""


def no_system() -> UserError:
    return UserError(
        "nothing to score on standard input: try rapidgram REF -i SYSTEM, or rapidgram --help"
    )
