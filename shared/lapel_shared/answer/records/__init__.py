"""Answers from records with a form of their own, such as secrets, minutes and receipts."""
