"""Two-way sync with the cloud: the outbox, the TLS link and the exchange over it."""
