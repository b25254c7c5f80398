"""The default matcher, which finds shared wording. docs/matching.md describes its steps."""
