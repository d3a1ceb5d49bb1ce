"""The weekly league: groups, promotion, relegation and prizes."""
