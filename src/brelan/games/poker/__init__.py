"""Old and odd forms of poker."""
