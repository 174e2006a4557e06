"""How `steady` plays poker: it deals the unseen cards out some times, and bets on the result."""
