"""How plays are weighed, and when two players' matches look dishonest."""
