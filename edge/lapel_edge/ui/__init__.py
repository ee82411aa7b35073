"""The page that the device serves, since it has no screen and the cloud has no vault."""
