"""League nights: the tournaments that members hold for their friends."""
