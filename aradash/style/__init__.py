"""Changes of style inside one text."""
