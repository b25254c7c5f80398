"""Builds the word table and the judge of matching by meaning. See docs/meaning.md."""
