"""A review in words and in files: HTML, PDF, CSV, JSON and PAN XML."""
