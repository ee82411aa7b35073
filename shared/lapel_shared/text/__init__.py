"""Text as the indexes see it: passages, sentences and terms."""
