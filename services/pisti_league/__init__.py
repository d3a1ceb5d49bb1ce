"""The league service: statistics, Sultan Points, ratings, the weekly league and tournaments."""
