"""What a node serves: gRPC over TLS for devices, and HTTP for people and monitors."""
