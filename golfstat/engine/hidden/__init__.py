"""The hidden-card family: four-card Golf, Cambio, Pablo, Cactus and Cabo."""
