"""VIP, XP, levels and cosmetics."""
