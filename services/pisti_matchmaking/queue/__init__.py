"""The queues of Quick Play and the lounges, where tickets wait to be paired."""
