class Conv(Dense):
    """A convolution: one small dense layer, applied to every patch. Each neuron is a filter."""

    def __init__(self, kernel, stride, padding, **dense):
        super().__init__(**dense)
        self.kernel, self.stride, self.padding = kernel, stride, padding

    def forward(self, x):
        self.padded = np.pad(x, [(0, 0), (0, 0), (self.padding,) * 2, (self.padding,) * 2])
        self.seen = patches(self.padded, self.kernel, self.stride)
        a = super().forward(self.seen.reshape(-1, len(self.weights)))
        return a.reshape(*self.seen.shape[:3], -1).transpose(0, 3, 1, 2)

    def backward(self, da):
        dseen = super().backward(da.transpose(0, 2, 3, 1).reshape(self.z.shape))
        dpadded = add_up(dseen.reshape(self.seen.shape), self.padded.shape, self.stride)
        inside = slice(self.padding, -self.padding or None)
        return dpadded[:, :, inside, inside]
