"""Turn order, piles, penalties, questions, the call and the end of a round."""
