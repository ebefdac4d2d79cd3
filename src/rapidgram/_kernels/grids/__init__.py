"""The scores of all the pairs of two collections, exactly as a loop over them would give."""
