"""What each intent does. The router has already read the words."""
