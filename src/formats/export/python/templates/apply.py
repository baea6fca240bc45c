class Apply(nn.Module):
    """Makes a layer of a function that PyTorch has no layer for."""

    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, z):
        return self.function(z)
