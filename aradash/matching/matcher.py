"""The public face of the default matcher."""

from aradash.matching.wording.matcher import DEFAULT_SETTINGS, MatchSettings, find_matches

__all__ = ["DEFAULT_SETTINGS", "MatchSettings", "find_matches"]
