"""Every write of a memory on the device passes through here."""
