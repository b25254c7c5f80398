"""Comparison of a text with sources and with classmates."""
