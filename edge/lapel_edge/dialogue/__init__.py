"""Words in, a reply out."""
