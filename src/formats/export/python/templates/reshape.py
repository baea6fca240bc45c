class Reshape:
    """Arranges each point's numbers in another shape. -1 makes one long list of an image."""

    def __init__(self, *shape):
        self.shape = shape

    def forward(self, x):
        self.before = x.shape
        return x.reshape(len(x), *self.shape)

    def backward(self, da):
        return da.reshape(self.before)
