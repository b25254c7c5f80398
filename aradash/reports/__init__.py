"""A review as a file: HTML and PDF for people; CSV, JSON and PAN XML for programs."""
