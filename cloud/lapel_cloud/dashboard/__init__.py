"""The dashboard: each page is a thin route and a template."""
