"""Trains the style model. docs/style-model.md describes the method."""
