"""AraDash reviews Arabic texts for copied passages and changes of style."""

__version__ = "1.0.0"
