"""What a case says about its evidence, and the limits of a refund or a void."""
