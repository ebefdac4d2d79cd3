"""The metrics, one a module, as thin Python over their kernels. ``base`` gives each its verbs."""
