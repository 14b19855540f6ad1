"""Where tiles lie: lines, hands, heaps and the tables at the end of a round."""
