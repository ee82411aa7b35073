"""Training and measuring the classifier that finds unannounced secrets."""
