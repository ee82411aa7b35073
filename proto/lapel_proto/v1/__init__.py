"""Version 1 of the contract. `make stubs` regenerates everything here but the .proto files."""
