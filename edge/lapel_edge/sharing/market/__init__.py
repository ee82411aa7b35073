"""Offering packs through the cloud, and getting others': the market, sharing and communities."""
