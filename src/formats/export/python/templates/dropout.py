class Dropout:
    """While learning, it leaves out some values at random and scales up the others."""

    def forward(self, x):
        self.mask = (rng.random(x.shape) >= DROPOUT) / (1 - DROPOUT)
        return x * self.mask

    def backward(self, da):
        return da * self.mask
