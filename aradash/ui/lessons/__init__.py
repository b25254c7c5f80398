"""The Learn screen, a module for each lesson. Every number comes from the code that reviews texts."""
