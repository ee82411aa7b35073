"""The gRPC contract between a device and its cloud."""
