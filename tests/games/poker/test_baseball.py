VERBS = {"check", "bet", "call", "raise to", "fold", "pay", "buy", "decline"}
