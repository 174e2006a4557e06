"""What the PettingZoo and OpenSpiel adapters share."""
