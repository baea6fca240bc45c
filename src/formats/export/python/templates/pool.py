class Pool:
    """Makes one number of each block: its largest pixel, or the average."""

    def __init__(self, kernel, largest):
        self.kernel, self.largest = kernel, largest

    def forward(self, x):
        self.shape, blocks = x.shape, patches(x, self.kernel, self.kernel)
        self.shares = np.full(blocks.shape[4:], 1 / self.kernel**2)  # how much each pixel counts
        if self.largest:
            winners = blocks.reshape(*blocks.shape[:4], -1).argmax(axis=-1)
            self.shares = np.eye(self.kernel**2, dtype=bool)[winners].reshape(blocks.shape)
        return (blocks * self.shares).sum(axis=(4, 5)).transpose(0, 3, 1, 2)

    def backward(self, da):
        return add_up(da.transpose(0, 2, 3, 1)[..., None, None] * self.shares, self.shape, self.kernel)
