"""Drop-ins: ``rapidgram.compat.<name>`` mirrors the package ``<name>``, number for number."""
